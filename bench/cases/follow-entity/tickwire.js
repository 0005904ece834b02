import { listeners } from '../../workloads/hits/as-object.js';
import { world } from '../../workloads/hits/c-world.js';
import { EMITS, NAMES, UNITS } from '../../workloads/hits/hits.js';
import { FOLLOWED } from './case.js';

// A new world numbers its entities from 1, as the batch does.
for (let i = 0; i < UNITS; i++) world.spawn({});
NAMES.forEach((name, n) => world.onForEntity(name, FOLLOWED, listeners[n]));

export const run = () => world.emit('bench.emit', { count: EMITS });
export { result } from '../../workloads/hits/hits.js';
