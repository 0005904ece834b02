import { batchFor } from '../../workloads/hits/as-object.js';
import { listenInC, totalsInC, world } from '../../workloads/hits/c-world.js';

listenInC();

export const run = batchFor(world.getEventBus());
export const result = totalsInC;
