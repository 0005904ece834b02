import { emitCase } from '../../workloads/mix/mix.js';

export default {
  ...emitCase,
  title: 'JS emits to a JS listener',
  rows: [
    { side: 'generated', title: 'JS emits to a JS listener, generated schema' },
    { side: 'js-schema', title: 'JS emits to a JS listener, JS schema' },
  ],
  // tseep throws on six or more arguments for several listeners.
  alsoShow: ['nanoevents-object', 'nanoevents-arguments', 'tseep-object'],
  target: { timesItsTime: 1.5 },
};
