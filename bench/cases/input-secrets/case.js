export const INPUTS = 200;

export default {
  title: 'One input with secrets, and what two players are sent',
  unit: 'input',
  operations: INPUTS,
  batches: 10,
  peers: ['boardgame.io'],
  alsoShow: ['boardgame.io-unsent'],
  target: { timesAsFast: 10 },
};
