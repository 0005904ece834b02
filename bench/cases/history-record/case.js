import { historyCase } from '../../workloads/history/cases.js';

const title = 'What recording adds to a tick of 10,000 moving entities';

export default historyCase(title, 20, { recording: [title, { keeps: 'recording' }] });
