import { checkOptions, refuse } from '../runtime/arguments.js';
import type { Core } from '../runtime/core.js';
import type { Schema } from '../runtime/schema.js';
import { type FileBytes, takeFile } from '../runtime/state.js';
import type { World } from '../runtime/world.js';
import { Driver, startOf } from './driver.js';

/** How much a recording keeps. By default, it has every tick with its whole digest. */
export interface RecordOptions {
  /** Keep one byte of most ticks' digests, in place of 16. `verify` then names no field in them. */
  compact?: boolean;
  /** Keep only about this many of the last seconds, so that it can be left on. */
  keepSeconds?: number;
}

/** C gives a recording once. That of a trap, a page and a dev server may both want. */
const byTrap = new WeakMap<object, FileBytes>();

/** Ends C's recording, also after a trap. */
export function takeRecording(core: Core): FileBytes {
  const { ended } = core;
  const take = () => takeFile(core, (out) => core.api.finish_recording(out));
  if (!ended || !core.remains) return take();
  if (!byTrap.has(ended)) byTrap.set(ended, core.salvage(take));
  return byTrap.get(ended)!.slice();
}

/** A recording in progress, from {@link record}. */
export class Recorder<S extends Schema = Schema> extends Driver<S> {
  /** @internal */
  constructor(world: World<S>, options: RecordOptions = {}) {
    const { compact, keepSeconds } = checkOptions('record', options, ['compact', 'keepSeconds']);
    if (keepSeconds !== undefined && !(typeof keepSeconds === 'number' && keepSeconds > 0))
      refuse('The option `keepSeconds`', 'a positive number', keepSeconds);
    super(world, startOf('recorder', undefined, { compact: Boolean(compact), keepSeconds }));
  }

  /** Stops, and returns the recording, also after a trap. To stop without one, call `close`. */
  finish(): FileBytes {
    const { core } = this;
    const recording = takeRecording(core);
    core.driver = undefined;
    return recording;
  }
}

/**
 * Starts to record the declared events that outside code emits or posts between ticks. A
 * {@link Playback} plays the result. The recording grows in the world's `memory`: when that is full
 * it stops, and `tick` or `advance` throws `OUT_OF_MEMORY` once.
 */
export function record<S extends Schema>(world: World<S>, options?: RecordOptions): Recorder<S> {
  // `worlds.map(record)` passes an index.
  return new Recorder(world, typeof options === 'number' ? undefined : options);
}
