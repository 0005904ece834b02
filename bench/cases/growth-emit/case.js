import { growthCase } from '../../workloads/growth/sizes.js';

export const EMITS = 80_000;

export default growthCase('One emit', 'emit', EMITS);
