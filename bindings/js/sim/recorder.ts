import type { Schema } from '../runtime/schema.js';
import { type FileBytes, takeFile } from '../runtime/state.js';
import type { World } from '../runtime/world.js';
import { Driver } from './driver.js';

export class Recorder<S extends Schema = Schema> extends Driver<S> {
  constructor(world: World<S>) {
    super(world, 'recorder', undefined);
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
export function record<S extends Schema>(world: World<S>): Recorder<S> {
  return new Recorder(world);
}
