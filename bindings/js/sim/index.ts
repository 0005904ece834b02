/**
 * Inputs, logs and their animated replay; recordings and their playback; and reading files.
 *
 * @module tickwire/sim
 */

export { ConstSimulation } from './const-simulation.js';
export { diffStates } from './diff-states.js';
export { GenerativeSimulation } from './generative-simulation.js';
export { Playback } from './playback.js';
export { readLog } from './read-log.js';
export { readMetadata } from './read-metadata.js';
export { record } from './recorder.js';
export { RegenerativeSimulation } from './regenerative-simulation.js';

export type { AnimatedEvent, Animation } from './animation.js';
export type { StateDifference } from './diff-states.js';
export type { ExploreOptions, InputOptions } from './generative-simulation.js';
export type { Outcome, Waiting } from './outcome.js';
export type { Difference } from './playback.js';
export type { LoggedEvent } from './read-log.js';
export type { Recorder } from './recorder.js';
