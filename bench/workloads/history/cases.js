// What history adds to a tick. Every side runs the same ticks, and gives the hash that they lead to.
export const TICKS = 200;

/** `sides` has, by name, a title and the options of tickwire.js. */
export function historyCase(title, copies, sides) {
  const entries = Object.entries(sides);
  return {
    title,
    unit: 'tick',
    operations: TICKS,
    batches: 10,
    workload: 'history',
    variants: {
      'plain-tick': { keeps: 'nothing' },
      ...Object.fromEntries(entries.map(([side, [, options]]) => [side, options])),
    },
    rows: entries.map(([side, [title]]) => ({ side, title })),
    baseline: 'plain-tick',
    peers: ['state-copy'],
    target: { timesItsTime: copies },
  };
}
