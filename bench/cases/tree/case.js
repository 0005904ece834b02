// Each entity has one component, and up to four children. Despawning the root takes them all.
export const ENTITIES = 10_000;
export const parentOf = (index) => (index - 1) >> 2;

export default {
  title: 'Build and despawn a tree of 10,000 from JS',
  unit: 'entity',
  operations: ENTITIES,
  batches: 3,
  peers: ['bitecs'],
  target: { timesAsFast: 1 },
};
