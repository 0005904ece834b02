import type { World } from 'tickwire';
import { createWorld, type Schema } from './build/breakout.js';
import { Combo, comboSchema } from './combo.js';

export type Breakout = World<Schema & typeof comboSchema>;

/** The C game, with the JS schema and system added to it. */
export function createBreakout(seed: number): Breakout {
  return createWorld({ schema: comboSchema, systems: [new Combo()], seed });
}
