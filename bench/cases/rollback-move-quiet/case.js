import { moving } from '../../workloads/rollback/cases.js';

export default moving('quiet', 200);
