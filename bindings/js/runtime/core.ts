// All that JS keeps for one world, beneath the objects that its users see.
import type { Address, Ref } from './abi.js';
import type { Backlog } from './backlog.js';
import { Boundary } from './boundary.js';
import type { TickwireError } from './error.js';
import type { Heap } from './heap.js';
import { internal } from './internal.js';
import { ListenerIndex } from './listener-index.js';
import { Observers } from './observers.js';
import type { Held } from './refs.js';
import { Registry } from './registry.js';
import type { CompiledCodecs } from './value-type.js';

/** Ties a module's imports, which must exist first, to its core. */
export interface Link {
  core?: Core;
  module?: WebAssembly.Module;
}

/** A reader of no system. Its events wait in the world's memory, so a rewind has to mend it. */
export interface OutsideReader {
  readonly node: Address;
  readonly names: readonly string[];
  /** The same for all the subscriptions that one reader has had. */
  readonly backlog: Backlog;
  stop(): void;
  /** Gives its reader a new subscription. */
  reopen(): { readonly node: Address };
  /** Makes this its reader's subscription again. */
  resume(): void;
}

/** What the core knows of its simulation. */
export interface Driving {
  /** Takes hold of a new instance. One that cannot has none. */
  readonly restart?: () => void;
  /** Ends it, if it is there only as long as the game has no use for its place. */
  giveWay?: () => void;
}

export class Core extends Boundary {
  types: Registry;
  readonly listeners = new ListenerIndex();
  readonly observers: Observers;
  readonly readers = new Set<OutsideReader>();
  /** The simulation that drives the world, if any. */
  driver: { readonly [internal]: Driving } | undefined;
  /** True from when `emitImmediate` is called until a trace sees its event. */
  immediate = false;
  /** False if the memory is an app's, and not the world's alone. */
  ownsMemory = true;
  checkpointCount = 0;
  /** An address that was found before the last rewind or reload must be found again. */
  rewindCount = 0;
  reloadCount = 0;
  /** What to create the world with again. An attached one has none. */
  options: object | undefined;
  /** A dev server will reload it, so a trap need not be its end. */
  expectsReload = false;
  /** These are called once a reload has succeeded. */
  readonly onReload = new Set<() => void>();
  /** What C held as it trapped, if the instance can still be read. */
  remains: readonly (Held | undefined)[] | undefined;

  constructor(
    exports: WebAssembly.Exports,
    heap: Heap,
    world: Address,
    private codecs: CompiledCodecs,
    link: Link,
  ) {
    super({ exports, heap, world, link });
    this.types = new Registry(this, codecs);
    this.refs.held[0] = this.observers = new Observers(this, this.listeners);
  }

  /**
   * Takes the instance of another core, which holds nothing of this one's yet, not even its observers.
   * Returns a function that takes that back.
   */
  takeOver(other: Core): () => void {
    const before = { ...this };
    other.api.free(other.scratch.start);
    this.ended = this.remains = undefined;
    this.connect(other.instance);
    this.codecs = other.codecs;
    this.types = before.types.renewed(this.codecs);
    this.rewindCount++;
    return () => void Object.assign(this, before, { rewindCount: this.rewindCount + 1 });
  }

  override end(reason: TickwireError): void {
    this.ended = reason;
    if (reason.code === 'TRAPPED' && this.ownsMemory) this.recover();
    super.end(reason);
  }

  /** Runs `work`, which must call no rule, also in a world that has trapped. */
  salvage<Result>(work: () => Result): Result {
    const { ended } = this;
    if (!this.remains) return work();
    this.ended = undefined;
    try {
      return work();
    } finally {
      this.ended = ended;
    }
  }

  private recover(): void {
    const { exports, world } = this.instance;
    const call = (name: string) => (exports[`tw_js_${name}`] as (world: Address) => void)(world);
    this.remains = this.refs.held;
    try {
      this.salvage(() => ['move_stack', 'recover'].forEach(call));
      this.remains = this.refs.held.slice();
    } catch {
      // The fault has damaged the core's own memory.
      this.remains = undefined;
    }
  }

  /** Whether what an owner subscribes now is outside the rules. */
  isOutside(owner: { address: Address }): boolean {
    return !owner.address && !this.api.system_is_running();
  }
}

/** The functions that src/wasm/host.h imports. */
export function hostImports(link: Link): WebAssembly.ModuleImports {
  return {
    tw_host_call: (ref: Ref, a: number, b: number) => link.core!.callBack(ref, a, b),
    tw_host_hear: (ref: Ref, typeId: number, payload: Address) =>
      ref ? link.core!.hear(ref, typeId, payload) : link.core!.observers.hear(typeId, payload),
    tw_host_observe: (
      group: number,
      id: number,
      at: Address,
      key: Address,
      from: number,
      until: number,
    ) => link.core!.observers.observe(group, id, at, key, from, until),
    tw_host_retain: (ref: Ref) => link.core!.refs.retain(ref),
    tw_host_release: (ref: Ref) => link.core!.refs.release(ref),
    tw_host_error: (code: Address, message: Address, byHost: number) =>
      link.core!.receiveError(code, message, byHost),
  };
}
