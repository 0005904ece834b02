import { emitCase } from '../../workloads/mix/mix.js';

export default {
  ...emitCase,
  title: 'C emits to a JS listener',
  target: { timesAsFast: 1 },
};
