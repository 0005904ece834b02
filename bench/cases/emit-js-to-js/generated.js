import { batchFor, listenToAll } from '../../workloads/mix/as-object.js';
import { world } from '../../workloads/mix/c-world.js';

const bus = world.getEventBus();
listenToAll(bus);

export const run = batchFor(bus);
export { result } from '../../workloads/mix/mix.js';
