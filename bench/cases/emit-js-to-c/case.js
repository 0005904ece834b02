import { emitCase } from '../../workloads/hits/hits.js';

export default {
  ...emitCase,
  title: 'JS emits to a C listener',
  target: { timesAsFast: 1 },
};
