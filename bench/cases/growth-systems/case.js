import { systemsCase } from '../../workloads/systems/sizes.js';

export default systemsCase('with no constraints', false);
