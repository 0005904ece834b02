export const FRAMES = 20;

export default {
  title: 'A whole frame: 10,000 entities move, collide, take damage and update a HUD',
  workload: 'arena',
  unit: 'frame',
  operations: FRAMES,
  batches: 10,
  peers: ['bitecs-eventemitter3'],
  target: { timesAsFast: 3 },
};
