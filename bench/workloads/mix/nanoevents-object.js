import { createNanoEvents } from 'nanoevents';
import { batchFor, listenToAll } from './as-object.js';

const emitter = createNanoEvents();
listenToAll(emitter);

export const run = batchFor(emitter);
export { result } from './mix.js';
