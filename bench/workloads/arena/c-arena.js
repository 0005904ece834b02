import { ENTITIES, start, STEP } from './arena.js';
import { createWorld } from './build/module.js';

export const world = createWorld({ step: STEP });
export const entities = Array.from({ length: ENTITIES }, (_, i) => world.spawn(start(i)));
