import { colliding } from '../../workloads/rollback/cases.js';

export default colliding('steady', 10_000, 15);
