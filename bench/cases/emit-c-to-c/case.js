// Eight event types take turns. Each has a listener of its own, which reads all four fields.
export const EMITS = 1_000_000;

export default {
  title: 'C emits to a C listener',
  unit: 'emit',
  operations: EMITS,
  batches: 10,
  peers: ['eventemitter3-object', 'eventemitter3-arguments'],
  target: 4,
};
