import { createWorld } from './build/module.js';
import { EMITS } from './case.js';

const world = createWorld();

export const run = () => world.emit('bench.run', { emits: EMITS });
export const result = () => [...world.resource('Totals').byType];
