// The events of the emit cases, queued by type during a tick and summed after it.
export const EVENTS = 100_000;
export const TICKS = 2;

export default {
  title: '100,000 events a tick from C, read as columns in JS',
  workload: 'hits',
  unit: 'event',
  operations: EVENTS * TICKS,
  batches: 10,
  peers: ['new-arrays', 'reused-arrays'],
  target: { timesAsFast: 3 },
};
