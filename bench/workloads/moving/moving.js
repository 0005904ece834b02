// One system adds velocity to position, in two dimensions of 32-bit floats.
export const ENTITIES = 100_000;
export const TICKS = 20;

// A power of two, so that C's floats and JS's doubles reach exactly the same positions.
export const STEP = 1 / 64;

export const start = (i) => ({
  Position: { x: i % 1000, y: Math.floor(i / 1000) },
  Velocity: { x: (i % 17) - 5, y: (i % 13) - 4 },
});

export const moveCase = {
  workload: 'moving',
  unit: 'entity',
  operations: ENTITIES * TICKS,
  batches: 10,
  peers: ['bitecs'],
  alsoShow: ['koota'],
};
