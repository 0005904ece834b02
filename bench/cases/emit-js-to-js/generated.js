import { batchFor, listenToAll } from '../../workloads/hits/as-object.js';
import { world } from '../../workloads/hits/c-world.js';

const bus = world.getEventBus();
listenToAll(bus);

export const run = batchFor(bus);
export { result } from '../../workloads/hits/hits.js';
