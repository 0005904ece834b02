import EventEmitter from 'eventemitter3';
import { batchFor, listeners } from '../../workloads/hits/as-arguments.js';
import { FOLLOWED } from './case.js';

const emitter = new EventEmitter();

// Written out, because closures made by a loop would be one function to the JIT.
emitter.on('unit.hit0', (entityId, amount, x, y) => {
  if (entityId === FOLLOWED) listeners[0](entityId, amount, x, y);
});
emitter.on('unit.hit1', (entityId, amount, x, y) => {
  if (entityId === FOLLOWED) listeners[1](entityId, amount, x, y);
});
emitter.on('unit.hit2', (entityId, amount, x, y) => {
  if (entityId === FOLLOWED) listeners[2](entityId, amount, x, y);
});
emitter.on('unit.hit3', (entityId, amount, x, y) => {
  if (entityId === FOLLOWED) listeners[3](entityId, amount, x, y);
});
emitter.on('unit.hit4', (entityId, amount, x, y) => {
  if (entityId === FOLLOWED) listeners[4](entityId, amount, x, y);
});
emitter.on('unit.hit5', (entityId, amount, x, y) => {
  if (entityId === FOLLOWED) listeners[5](entityId, amount, x, y);
});
emitter.on('unit.hit6', (entityId, amount, x, y) => {
  if (entityId === FOLLOWED) listeners[6](entityId, amount, x, y);
});
emitter.on('unit.hit7', (entityId, amount, x, y) => {
  if (entityId === FOLLOWED) listeners[7](entityId, amount, x, y);
});

export const run = batchFor(emitter);
export { result } from '../../workloads/hits/hits.js';
