import { EventEmitter } from 'tseep';
import { batchFor, listenToAll } from './as-object.js';

const emitter = new EventEmitter();
listenToAll(emitter);

export const run = batchFor(emitter);
export { result } from './mix.js';
