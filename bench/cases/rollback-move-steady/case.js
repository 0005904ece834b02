import { moving } from '../../workloads/rollback/cases.js';

export default moving('steady', 100);
