import { moving } from '../../workloads/rollback/cases.js';

export default moving('isolated', 25);
