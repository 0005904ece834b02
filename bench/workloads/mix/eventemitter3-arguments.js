import EventEmitter from 'eventemitter3';
import { batchFor, listenToAll } from './as-arguments.js';

const emitter = new EventEmitter();
listenToAll(emitter);

export const run = batchFor(emitter);
export { result } from './mix.js';
