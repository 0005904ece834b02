import type { Address } from '../runtime/abi.js';
import type { Core, Driving } from '../runtime/core.js';
import { fail } from '../runtime/error.js';
import { internal } from '../runtime/internal.js';
import type { Schema } from '../runtime/schema.js';
import { putFile } from '../runtime/state.js';
import { coreOf, type World } from '../runtime/world.js';

/** In the order of src/base/mode.h. */
const MODES = ['GenerativeSimulation', 'RegenerativeSimulation', 'recorder', 'Playback'] as const;

/** How a driver is named in messages, and how it takes hold of the core. */
export interface Start {
  name: string;
  run(core: Core): void;
  /** Starts it again after a reload, if that can be done. */
  restart?(core: Core): void;
}

export function startOf(
  name: (typeof MODES)[number],
  file: unknown,
  { compact = false, keepSeconds = 0 } = {},
): Start {
  const start = (core: Core, given: Address) =>
    core.api.start_simulation(MODES.indexOf(name), given, compact, keepSeconds);
  const isPlayback = name === 'Playback';
  const what = isPlayback ? 'A recording' : 'A state';
  const run = (core: Core) =>
    core.scratch.during(() =>
      start(core, file !== undefined || isPlayback ? putFile(core, what, file) : 0),
    );
  return { name, run, ...(!isPlayback && { restart: (core: Core) => start(core, 0) }) };
}

/** The worlds that a room is hosting. No other driver may take one. */
export const hosted = new WeakSet<Core>();

/**
 * What simulations, recorders, playbacks and matches have in common. A world has one at a time:
 * starting another closes this one, whose calls then throw `WRONG_MODE`.
 */
export abstract class Driver<S extends Schema> {
  readonly #core: Core;
  readonly #name: string;
  /** @internal */
  readonly [internal]: Driving;

  constructor(
    /** The world that it drives. */
    readonly world: World<S>,
    start: Start,
  ) {
    this.#core = coreOf(world);
    this.#name = start.name;
    if (hosted.has(this.#core)) {
      fail(
        'WRONG_MODE',
        `A room is hosting this world, so a ${start.name} cannot take it. ` +
          "Use the host's input, preview or explore, or restore a snapshot into another world.",
      );
    }
    this[internal] = { restart: start.restart?.bind(start, this.#core) };
    this.#core.driver?.[internal].giveWay?.();
    start.run(this.#core);
    this.#core.driver = this;
  }

  /** Makes the world an ordinary one again. Calling it twice is harmless. */
  close(): void {
    const core = this.#core;
    if (core.driver !== this) return;
    if (!core.ended) core.api.stop_simulation();
    core.driver = undefined;
  }

  protected get core(): Core {
    if (this.#core.driver === this) return this.#core;
    const { driver } = this.#core;
    const cause =
      driver instanceof Driver
        ? `A ${driver.#name} has taken its world, which can have only one of them at a time.`
        : 'Make a new one.';
    return fail('WRONG_MODE', `This ${this.#name} has ended. ${cause}`);
  }
}
