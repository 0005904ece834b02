import { colliding } from '../../workloads/rollback/cases.js';

export default colliding('isolated', 1000, 25);
