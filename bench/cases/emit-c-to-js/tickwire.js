import { listenToAll } from '../../workloads/mix/as-object.js';
import { emitInC, world } from '../../workloads/mix/c-world.js';

listenToAll(world.getEventBus());

export const run = emitInC;
export { result } from '../../workloads/mix/mix.js';
