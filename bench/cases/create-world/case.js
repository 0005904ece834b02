// Few enough in all that Chromium, which allows about 120 live worlds, need not reclaim any.
export const WORLDS = 5;

export default {
  title: 'A warm `createWorld()`',
  unit: 'world',
  operations: WORLDS,
  batches: 10,
  target: { under: 2e6 },
};
