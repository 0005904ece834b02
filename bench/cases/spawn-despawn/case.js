// Each entity has two components, and a query over both is brought up to date after each half.
export const ENTITIES = 10_000;

export default {
  title: 'Spawn and despawn 10,000 entities from JS',
  unit: 'entity',
  operations: ENTITIES,
  batches: 20,
  peers: ['bitecs'],
  target: { timesAsFast: 3 },
};
