import { colliding } from '../../workloads/rollback/cases.js';

export default colliding('steady', 1000, 100);
