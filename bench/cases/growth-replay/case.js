import { growthCase } from '../../workloads/growth/sizes.js';

export const LOGS = 2000;

export default growthCase('One replayed log', 'log', LOGS);
