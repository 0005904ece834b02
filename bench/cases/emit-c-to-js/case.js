import { emitCase } from '../../workloads/hits/hits.js';

export default {
  ...emitCase,
  title: 'C emits to a JS listener',
  target: { timesAsFast: 1 },
};
