// A recorder for development, which the game need not know of.
import { internal } from '../runtime/internal.js';
import type { FileBytes } from '../runtime/state.js';
import { coreOf, type World } from '../runtime/world.js';
import { Recorder, takeRecording } from './recorder.js';

/**
 * Records the last seconds of a world, unless it has a simulation or has taken a checkpoint. It stops
 * as soon as the game wants either. Call it once the game's rules have been added.
 */
export function startBlackBox(world: World, keepSeconds: number): void {
  const core = coreOf(world);
  if (core.driver || core.ended || core.checkpointCount > 0) return;
  const recorder = new Recorder(world, { keepSeconds });
  recorder[internal].giveWay = () => recorder.close();
}

/** The recording of a world that has trapped, by that recorder or by the game's own. */
export function recordingOfTrap(world: World): FileBytes | undefined {
  const core = coreOf(world);
  return core.remains && core.driver instanceof Recorder ? takeRecording(core) : undefined;
}
