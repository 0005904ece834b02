// What Vite's dev server gives in place of 'tickwire'.
import type { WorldOptions } from '../runtime/create-world.js';
import { prebuilt } from '../runtime/prebuilt-world.js';
import type { World } from '../runtime/world.js';
import { createWatchedWorld } from './watch-world.js';

export * from '../index.js';

export const createWorld = (options?: WorldOptions): World => createWatchedWorld(prebuilt, options);
