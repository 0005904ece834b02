import { growthCase } from '../../workloads/growth/sizes.js';

export const INPUTS = 2000;

export default growthCase('One input', 'input', INPUTS);
