import { emitCase } from '../../workloads/hits/hits.js';

export default {
  ...emitCase,
  title: 'C emits to a C listener, against `dispatcher::trigger`',
  native: true,
  peers: ['entt'],
  target: { timesItsTime: 1.25 },
};
