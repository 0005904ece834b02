import { checkOptions } from '../runtime/arguments.js';
import type { Schema } from '../runtime/schema.js';
import { type FileBytes, takeFile } from '../runtime/state.js';
import type { World } from '../runtime/world.js';
import { Driver, startOf } from './driver.js';

export interface RecordOptions {
  /** Keep one byte of most ticks' hashes, in place of 16. `verify` then names no field in them. */
  compact?: boolean;
}

export class Recorder<S extends Schema = Schema> extends Driver<S> {
  constructor(world: World<S>, options: RecordOptions = {}) {
    const { compact } = checkOptions('record', options, ['compact']);
    super(world, startOf('recorder', undefined, Boolean(compact)));
  }

  /** Stops, and returns the recording. To stop without one, call `close`. */
  finish(): FileBytes {
    const { core } = this;
    const recording = takeFile(core, (out) => core.api.finish_recording(out));
    core.driver = undefined;
    return recording;
  }
}

/** Starts to record the declared events that outside code emits or posts between ticks. */
export function record<S extends Schema>(world: World<S>, options?: RecordOptions): Recorder<S> {
  // `worlds.map(record)` passes an index.
  return new Recorder(world, typeof options === 'number' ? undefined : options);
}
