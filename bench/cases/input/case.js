export const INPUTS = 500;

export default {
  title: 'One input with its log, 200 units, rules in JS',
  unit: 'input',
  operations: INPUTS,
  batches: 10,
  peers: ['boardgame.io'],
  target: { timesAsFast: 10 },
};
