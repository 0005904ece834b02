// Each entity has one component, and up to four children. Every side gives what its last batch saw.
export const ENTITIES = 10_000;
export const parentOf = (index) => (index - 1) >> 2;

export default {
  title: 'Build and despawn a tree of 10,000 from JS',
  unit: 'entity',
  operations: ENTITIES,
  batches: 20,
  peers: ['bitecs'],
  slow: ['bitecs'],
  alsoShow: ['bitecs-links'],
  target: { timesAsFast: 1 },
};
