import { createWorld, defineSchema } from 'tickwire';
import { batchFor, listenToAll } from '../../workloads/hits/as-object.js';
import { events } from '../../workloads/hits/hits.js';

const bus = createWorld({ schema: defineSchema({ events }) }).getEventBus();
listenToAll(bus);

export const run = batchFor(bus);
export { result } from '../../workloads/hits/hits.js';
