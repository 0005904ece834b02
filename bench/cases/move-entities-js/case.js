import { moveCase } from '../../workloads/moving/moving.js';

export default {
  ...moveCase,
  title: 'Move 100,000 entities in a JS system',
  target: { timesAsFast: 1 },
};
