import { colliding } from '../../workloads/rollback/cases.js';

export default colliding('quiet', 1000, 200);
