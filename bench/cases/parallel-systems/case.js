// Each of eight systems compares every pair of 1,000 units, and sends an event for each unit.
export default {
  title: 'Eight compute-heavy C systems, natively, on 2 threads',
  unit: 'tick',
  operations: 3,
  batches: 10,
  peers: ['one-thread'],
  native: true,
  target: { timesAsFast: 1.6 },
};
