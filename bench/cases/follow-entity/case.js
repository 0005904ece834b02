import { emitCase } from '../../workloads/hits/hits.js';

export const FOLLOWED = 77;

export default {
  ...emitCase,
  title: '200 entities emit from C, JS follows one',
  target: { timesAsFast: 4 },
};
