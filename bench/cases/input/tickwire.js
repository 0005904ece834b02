import { createWorld, defineSchema } from 'tickwire';
import { GenerativeSimulation } from 'tickwire/sim';
import { addRules, declarations, play, spawnUnits, unitsOf } from '../../workloads/orders/game.js';
import { UNITS } from '../../workloads/orders/orders.js';
import { INPUTS } from './case.js';

const world = createWorld({ schema: defineSchema(declarations) });
spawnUnits(world, UNITS);
addRules(world);
const game = new GenerativeSimulation(world);
let played = 0;
let logs = 0;

export function run() {
  for (let i = 0; i < INPUTS; i++) if (play(game, played++).length > 0) logs++;
}

export const result = () => ({ logs, units: unitsOf(world) });
