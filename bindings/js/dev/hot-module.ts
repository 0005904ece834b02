// Gives each new build of a C file to the worlds that were made from it.
//
// A build arrives as bytes, and is not imported, since a browser never lets go of an ES module. The
// first build's codecs stay in use: each applies only to a type of the very layout that it was made for.
import { createWorldFrom as createPlainWorld, type WorldOptions } from '../runtime/create-world.js';
import type { Declaration } from '../runtime/declaration.js';
import { internal } from '../runtime/internal.js';
import type { ModuleSource } from '../runtime/load.js';
import { coreOf, type World } from '../runtime/world.js';
import { startBlackBox } from '../sim/black-box.js';
import type { Edition } from './messages.js';
import { migrationsBetween } from './migrations.js';
import { reportError } from './report.js';
import { socket } from './socket.js';
import { createWatchedWorld } from './watch-world.js';

class HotModule {
  private readonly worlds = new Set<WeakRef<World>>();
  private readonly collected = new FinalizationRegistry((ref: WeakRef<World>) =>
    this.worlds.delete(ref),
  );
  /** The types that each world has, which are older than the module's if a reload has failed. */
  private readonly types = new WeakMap<World, Declaration[]>();

  constructor(
    private readonly source: ModuleSource,
    private readonly edition: Edition,
    private readonly recordSeconds: number,
  ) {}

  createWorld(options?: WorldOptions): World {
    const world = createWatchedWorld(this.source, options, this.edition);
    coreOf(world).expectsReload = true;
    const ref = new WeakRef(world);
    this.worlds.add(ref);
    this.collected.register(world, ref);
    this.types.set(world, this.edition.declarations);
    // By then, the script that made the world has added its rules.
    queueMicrotask(() => this.record(world));
    return world;
  }

  update({ text, ...edition }: Edition & { text: string }): void {
    if (edition.file !== this.edition.file || edition.version <= this.edition.version) return;
    Object.assign(this.edition, edition);
    Object.assign(this.source, { text, compiled: undefined });

    const worlds = [...this.worlds]
      .flatMap((ref) => ref.deref() ?? [])
      .filter((world) => coreOf(world).ended?.code !== 'DISPOSED');
    // A playback or a match keeps its rules. That is an error only if the save would seem to do nothing.
    const free = worlds.filter((world) => {
      const { driver } = coreOf(world);
      return !driver || driver[internal].restart;
    });
    for (const world of free.length > 0 ? free : worlds) this.reload(world);
  }

  private reload(world: World): void {
    const { declarations } = this.edition;
    const createWorld = (options?: WorldOptions) => createPlainWorld(this.source, options);
    const migrate = migrationsBetween(this.types.get(world)!, declarations);
    try {
      world.reload({ createWorld }, { migrate });
    } catch (error) {
      const heading =
        'The running game could not take the new rules. Reload the page to start anew.';
      reportError('reload', error, { heading, edition: this.edition, wasm: this.source.compiled });
      return;
    }
    this.types.set(world, declarations);
    this.record(world);
  }

  private record(world: World): void {
    if (this.recordSeconds > 0) startBlackBox(world, this.recordSeconds);
  }
}

const followed = new WeakMap<ModuleSource, HotModule>();

/** The plugin ends each module that it serves with a call of this. */
export function follow(source: ModuleSource, edition: Edition, recordSeconds: number): void {
  const module = new HotModule(source, edition, recordSeconds);
  followed.set(source, module);
  socket?.on('tickwire:built', (built) => module.update(built));
  socket?.send('tickwire:follow', { file: edition.file, version: edition.version });
}

/** A module from `tickwire build` is not followed, but its errors are shown all the same. */
export function createWorldFrom(source: ModuleSource, options?: WorldOptions): World {
  return followed.get(source)?.createWorld(options) ?? createWatchedWorld(source, options);
}
