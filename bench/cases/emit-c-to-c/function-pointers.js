// The floor for any bus in wasm: the same listeners, called through pointers, and nothing else.
import { totalsInC, world } from '../../workloads/mix/c-world.js';
import { EMITS } from '../../workloads/mix/mix.js';

export const run = () => world.emit('bench.call', { count: EMITS });
export const result = totalsInC;
