import { historyCase } from '../../workloads/history/cases.js';

const title = 'What logging adds to a tick of 10,000 moving entities';

export default historyCase(title, 50, {
  logging: [title, { keeps: 'logs' }],
  'logging-heard': ['The same, with a listener', { keeps: 'logs', listens: true }],
});
