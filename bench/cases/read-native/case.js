// One batch is one tick: the events of the emit cases are queued by type, and then summed.
export default {
  title: '100,000 events a tick sent and read, against `enqueue` and `update`',
  native: true,
  unit: 'event',
  operations: 100_000,
  batches: 100,
  peers: ['entt'],
  target: { timesAsFast: 2 },
};
