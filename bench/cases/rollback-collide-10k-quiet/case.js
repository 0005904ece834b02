import { colliding } from '../../workloads/rollback/cases.js';

export default colliding('quiet', 10_000, 50);
