// Every side gives the size and checksum of the snapshot that it ends with.
export const SNAPSHOTS = 50;

export default {
  title: 'Snapshots of 10,000 entities',
  unit: 'snapshot',
  operations: SNAPSHOTS,
  batches: 10,
  rows: [
    { side: 'take', title: 'Take a snapshot of 10,000 entities' },
    { side: 'restore', title: 'Restore a snapshot of 10,000 entities' },
  ],
  peers: ['copy-and-checksum'],
  target: { timesItsTime: 4 },
};
