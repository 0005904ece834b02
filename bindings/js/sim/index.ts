export { ConstSimulation } from './const-simulation.js';
export { GenerativeSimulation } from './generative-simulation.js';
export { Playback } from './playback.js';
export { record } from './recorder.js';
export { RegenerativeSimulation } from './regenerative-simulation.js';

export type { AnimatedEvent, Animation } from './animation.js';
export type { Outcome } from './generative-simulation.js';
export type { Difference } from './playback.js';
export type { Recorder } from './recorder.js';
