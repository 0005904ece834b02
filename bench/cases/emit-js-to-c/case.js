import { emitCase } from '../../workloads/mix/mix.js';

export default {
  ...emitCase,
  title: 'JS emits to a C listener',
  target: { timesAsFast: 1 },
};
