import { trackerCase } from '../../workloads/tracker/sizes.js';

export default trackerCase('Move 1% of 10,000 entities, and find out which', 100, 500);
