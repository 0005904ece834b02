import { trackerCase } from '../../workloads/tracker/sizes.js';

export default trackerCase('Move all of 10,000 entities, and find out which', 1, 20);
