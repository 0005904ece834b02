// Frames in which some entities are moved one by one, and a renderer then finds out which.
export const ENTITIES = 10_000;

/** One entity in `every` moves in each frame. Both sides do the same work. */
export const trackerCase = (title, every, frames) => ({
  title,
  unit: 'frame',
  operations: frames,
  batches: 10,
  workload: 'tracker',
  options: { every, frames },
  peers: ['koota'],
  target: { timesAsFast: 1 },
});
