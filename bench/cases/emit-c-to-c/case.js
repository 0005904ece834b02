import { emitCase } from '../../workloads/hits/hits.js';

export default {
  ...emitCase,
  title: 'C emits to a C listener',
  alsoShow: ['function-pointers'],
  target: { timesAsFast: 4 },
};
