import { createWorld } from './build/module.js';
import { EMITS } from './mix.js';

export const world = createWorld();

export const listenInC = () => world.emit('bench.listen');
export const emitInC = () => world.emit('bench.emit', { count: EMITS });
export const totalsInC = () => [...world.ask('bench.totals').byType];
