import { POSITIONS } from '../../workloads/orders/search.js';

export default {
  title: 'A position of a search, 200 units, rules in JS',
  unit: 'position',
  operations: POSITIONS,
  batches: 10,
  peers: ['boardgame.io'],
  target: { timesAsFast: 10 },
};
