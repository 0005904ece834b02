// The payload is one object, as a Tickwire listener in JS gets it.
import { EMITS, NAMES, totals as sharedTotals, UNITS } from './hits.js';

// An import is slower to reach than a constant of this module.
const totals = sharedTotals;

// Written out, because closures made by a loop would be one function to the JIT.
export const listeners = [
  ({ entityId, amount, x, y }) => {
    totals[0] += entityId + amount * 2 + (x ^ y);
  },
  ({ entityId, amount, x, y }) => {
    totals[1] += entityId + amount * 3 + (x ^ y);
  },
  ({ entityId, amount, x, y }) => {
    totals[2] += entityId + amount * 4 + (x ^ y);
  },
  ({ entityId, amount, x, y }) => {
    totals[3] += entityId + amount * 5 + (x ^ y);
  },
  ({ entityId, amount, x, y }) => {
    totals[4] += entityId + amount * 6 + (x ^ y);
  },
  ({ entityId, amount, x, y }) => {
    totals[5] += entityId + amount * 7 + (x ^ y);
  },
  ({ entityId, amount, x, y }) => {
    totals[6] += entityId + amount * 8 + (x ^ y);
  },
  ({ entityId, amount, x, y }) => {
    totals[7] += entityId + amount * 9 + (x ^ y);
  },
];

export function listenToAll(emitter) {
  NAMES.forEach((name, n) => emitter.on(name, listeners[n]));
}

/** Returns a function that emits one batch. */
export const batchFor =
  (emitter, emits = EMITS) =>
  () => {
    for (let i = 0, entityId = 0; i < emits; i += 8) {
      entityId = entityId === UNITS ? 1 : entityId + 1;
      const x = i & 255;
      const y = i >> 8;
      emitter.emit('unit.hit0', { entityId, amount: i, x, y });
      emitter.emit('unit.hit1', { entityId, amount: i + 1, x, y });
      emitter.emit('unit.hit2', { entityId, amount: i + 2, x, y });
      emitter.emit('unit.hit3', { entityId, amount: i + 3, x, y });
      emitter.emit('unit.hit4', { entityId, amount: i + 4, x, y });
      emitter.emit('unit.hit5', { entityId, amount: i + 5, x, y });
      emitter.emit('unit.hit6', { entityId, amount: i + 6, x, y });
      emitter.emit('unit.hit7', { entityId, amount: i + 7, x, y });
    }
  };
