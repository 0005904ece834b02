import { emitCase } from '../../workloads/mix/mix.js';

export default {
  ...emitCase,
  title: 'C emits to a C listener',
  alsoShow: ['function-pointers'],
  target: { timesAsFast: 5 },
};
