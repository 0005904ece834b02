import { colliding } from '../../workloads/rollback/cases.js';

export default colliding('isolated', 10_000, 5);
