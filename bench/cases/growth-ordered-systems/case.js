import { systemsCase } from '../../workloads/systems/sizes.js';

export default systemsCase('with constraints', true);
