// The four fields go as separate arguments, which allocates nothing.
import EventEmitter from 'eventemitter3';
import { EMITS } from './case.js';

const emitter = new EventEmitter();
const totals = new Int32Array(8);

// Written out, because closures made by a loop would be one function to the JIT.
emitter.on('unit.hit0', (entityId, amount, x, y) => {
  totals[0] += entityId + amount * 2 + (x ^ y);
});
emitter.on('unit.hit1', (entityId, amount, x, y) => {
  totals[1] += entityId + amount * 3 + (x ^ y);
});
emitter.on('unit.hit2', (entityId, amount, x, y) => {
  totals[2] += entityId + amount * 4 + (x ^ y);
});
emitter.on('unit.hit3', (entityId, amount, x, y) => {
  totals[3] += entityId + amount * 5 + (x ^ y);
});
emitter.on('unit.hit4', (entityId, amount, x, y) => {
  totals[4] += entityId + amount * 6 + (x ^ y);
});
emitter.on('unit.hit5', (entityId, amount, x, y) => {
  totals[5] += entityId + amount * 7 + (x ^ y);
});
emitter.on('unit.hit6', (entityId, amount, x, y) => {
  totals[6] += entityId + amount * 8 + (x ^ y);
});
emitter.on('unit.hit7', (entityId, amount, x, y) => {
  totals[7] += entityId + amount * 9 + (x ^ y);
});

export function run() {
  for (let i = 0; i < EMITS; i += 8) {
    const entityId = (i & 1023) + 1;
    const x = i & 255;
    const y = i >> 8;
    emitter.emit('unit.hit0', entityId, i, x, y);
    emitter.emit('unit.hit1', entityId, i + 1, x, y);
    emitter.emit('unit.hit2', entityId, i + 2, x, y);
    emitter.emit('unit.hit3', entityId, i + 3, x, y);
    emitter.emit('unit.hit4', entityId, i + 4, x, y);
    emitter.emit('unit.hit5', entityId, i + 5, x, y);
    emitter.emit('unit.hit6', entityId, i + 6, x, y);
    emitter.emit('unit.hit7', entityId, i + 7, x, y);
  }
}

export const result = () => [...new Uint32Array(totals.buffer)];
