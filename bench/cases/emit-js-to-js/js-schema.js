import { createWorld, defineSchema } from 'tickwire';
import { batchFor, listenToAll } from '../../workloads/mix/as-object.js';
import { events } from '../../workloads/mix/mix.js';

const bus = createWorld({ schema: defineSchema({ events }) }).getEventBus();
listenToAll(bus);

export const run = batchFor(bus);
export { result } from '../../workloads/mix/mix.js';
