import { batchFor } from '../../workloads/mix/as-object.js';
import { listenInC, totalsInC, world } from '../../workloads/mix/c-world.js';

listenInC();

export const run = batchFor(world.getEventBus());
export const result = totalsInC;
