import { createWorld } from './swarm.c';

/** The page has one world, which every module imports. */
export const world = createWorld({ maxTicksPerAdvance: 4 });

// For the browser's console. Try: world.emit('swarm.scatterRequest')
Object.assign(globalThis, { world });
