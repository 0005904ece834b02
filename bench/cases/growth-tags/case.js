export const TOGGLES = 5000;

export default {
  title: 'Toggling one tag, as more sets of tags come and go',
  unit: 'toggle',
  operations: TOGGLES,
  batches: 10,
  variants: { 'young-world': { history: 2000 }, 'old-world': { history: 200_000 } },
  rows: [{ side: 'old-world', title: 'Toggling one tag, after 200,000 toggles' }],
  peers: ['young-world'],
  target: { timesItsTime: 1.5 },
};
