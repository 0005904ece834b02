import { listenToAll } from '../../workloads/hits/as-object.js';
import { emitInC, world } from '../../workloads/hits/c-world.js';

listenToAll(world.getEventBus());

export const run = emitInC;
export { result } from '../../workloads/hits/hits.js';
