// What happens in a match, for every side. Frame N runs tick N, and learns what the remote player
// did in tick N - DEPTH.
export const DEPTH = 8;

/** The frames before the first that counts, by when the remote player's packets are arriving. */
export const LEAD_IN = 24;

/** One frame in every `period` is measured, and is a correction of `depth` ticks. */
export const PATTERNS = {
  steady: { period: 1, depth: DEPTH },
  isolated: { period: 12, depth: DEPTH },
  quiet: { period: 1, depth: 0 },
};

export const lastFrameOf = ({ pattern, frames, batches }) =>
  LEAD_IN + PATTERNS[pattern].period * frames * batches;

/** The remote player's order in a tick, if there is one: a new velocity for one of the units. */
export function orderAt(tick, { pattern, units }) {
  const { period, depth } = PATTERNS[pattern];
  if (depth === 0 || tick <= DEPTH || (tick + DEPTH - LEAD_IN) % period !== 0) return undefined;
  return { unit: (tick * 7) % units, x: (tick % 127) - 63, y: (tick % 113) - 56 };
}

/** Makes a side's `run`. `play` does a frame, and returns how many ticks it ran again. */
export function batchOf(play, { pattern, frames }, depth = PATTERNS[pattern].depth) {
  const { period } = PATTERNS[pattern];
  let frame = 0;
  while (frame < LEAD_IN) play(++frame);
  function skip() {
    for (let i = 1; i < period; i++) play(++frame);
  }
  return (untimed) => {
    for (let i = 0; i < frames; i++) {
      if (period > 1) untimed(skip);
      const reran = play(++frame);
      if (reran !== depth) throw new Error(`Frame ${frame} reran ${reran} ticks, not ${depth}.`);
    }
  };
}
