import type { World } from 'tickwire';
import { createWorld, type Schema } from './breakout.c';
import { Combo, comboSchema } from './combo.js';

export type BreakoutSchema = Schema & typeof comboSchema;
export type Breakout = World<BreakoutSchema>;

/** The C game, with the JS schema and system added to it. */
export function createBreakout(seed: number): Breakout {
  return createWorld({ schema: comboSchema, systems: [new Combo()], seed });
}
