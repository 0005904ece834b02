// The C systems of the whole frame, and a renderer that reads positions and hits as columns. The
// number of hits changes from frame to frame, as in a game.
export const FRAMES = 100;

export default {
  title: 'JS garbage from a frame of C systems, columns and column readers',
  workload: 'arena',
  meter: 'garbage',
  unit: 'frame',
  operations: FRAMES,
  batches: 5,
  target: { under: 1000 },
};
