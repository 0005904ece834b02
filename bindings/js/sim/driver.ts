import type { Core } from '../runtime/core.js';
import { fail } from '../runtime/error.js';

import type { Schema } from '../runtime/schema.js';
import { putFile } from '../runtime/state.js';
import { coreOf, type World } from '../runtime/world.js';

/** In the order of src/base/mode.h. */
const MODES = ['GenerativeSimulation', 'RegenerativeSimulation', 'recorder', 'Playback'] as const;

/** What drives a world. A world has one at a time: starting another closes this one. */
export abstract class Driver<S extends Schema> {
  readonly #core: Core;

  constructor(
    readonly world: World<S>,
    private readonly mode: (typeof MODES)[number],
    file: unknown,
    compact = false,
  ) {
    const core = (this.#core = coreOf(world));
    const isPlayback = mode === 'Playback';
    core.scratch.during(() => {
      const given =
        file !== undefined || isPlayback
          ? putFile(core, isPlayback ? 'A recording' : 'A state', file)
          : 0;
      core.api.start_simulation(MODES.indexOf(mode), given, compact);
    });
    core.driver = this;
  }

  /** Makes the world an ordinary one again. Calling it twice is harmless. */
  close(): void {
    const core = this.#core;
    if (core.driver !== this || core.ended) return;
    core.api.stop_simulation();
    core.driver = undefined;
  }

  protected get core(): Core {
    if (this.#core.driver === this) return this.#core;
    return fail(
      'WRONG_MODE',
      `This ${this.mode} has ended, or another has taken its world. Make a new one.`,
    );
  }
}
