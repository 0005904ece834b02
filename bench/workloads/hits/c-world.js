import { createWorld } from './build/module.js';

export const world = createWorld();
