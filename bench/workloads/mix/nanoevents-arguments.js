import { createNanoEvents } from 'nanoevents';
import { batchFor, listenToAll } from './as-arguments.js';

const emitter = createNanoEvents();
listenToAll(emitter);

export const run = batchFor(emitter);
export { result } from './mix.js';
