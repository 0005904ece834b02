// Eight event types take turns, as do 200 units. Each type has a listener of its own, which adds
// all four fields to that type's total. rotation.h is the same work in C.
export const EMITS = 400_000;
export const UNITS = 200;

export const NAMES = Array.from({ length: 8 }, (_, n) => `unit.hit${n}`);

const fields = { entityId: 'entity', amount: 'i32', x: 'i32', y: 'i32' };
export const events = Object.fromEntries(NAMES.map((name) => [name, fields]));

export const totals = new Int32Array(8);
export const result = () => [...new Uint32Array(totals.buffer)];

/** What the emit cases have in common. */
export const emitCase = {
  workload: 'hits',
  unit: 'emit',
  operations: EMITS,
  batches: 10,
  peers: ['eventemitter3-object', 'eventemitter3-arguments'],
};
