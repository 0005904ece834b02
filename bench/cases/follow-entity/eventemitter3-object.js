import EventEmitter from 'eventemitter3';
import { batchFor, listeners } from '../../workloads/hits/as-object.js';
import { FOLLOWED } from './case.js';

const emitter = new EventEmitter();

// Written out, because closures made by a loop would be one function to the JIT.
emitter.on('unit.hit0', (hit) => {
  if (hit.entityId === FOLLOWED) listeners[0](hit);
});
emitter.on('unit.hit1', (hit) => {
  if (hit.entityId === FOLLOWED) listeners[1](hit);
});
emitter.on('unit.hit2', (hit) => {
  if (hit.entityId === FOLLOWED) listeners[2](hit);
});
emitter.on('unit.hit3', (hit) => {
  if (hit.entityId === FOLLOWED) listeners[3](hit);
});
emitter.on('unit.hit4', (hit) => {
  if (hit.entityId === FOLLOWED) listeners[4](hit);
});
emitter.on('unit.hit5', (hit) => {
  if (hit.entityId === FOLLOWED) listeners[5](hit);
});
emitter.on('unit.hit6', (hit) => {
  if (hit.entityId === FOLLOWED) listeners[6](hit);
});
emitter.on('unit.hit7', (hit) => {
  if (hit.entityId === FOLLOWED) listeners[7](hit);
});

export const run = batchFor(emitter);
export { result } from '../../workloads/hits/hits.js';
