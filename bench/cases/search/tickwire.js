import { createWorld, defineSchema } from 'tickwire';
import { GenerativeSimulation } from 'tickwire/sim';
import { addRules, declarations, spawnUnits } from '../../workloads/orders/game.js';
import { ORDERS, UNITS } from '../../workloads/orders/orders.js';
import { search } from '../../workloads/orders/search.js';

const world = createWorld({ schema: defineSchema(declarations) });
spawnUnits(world, UNITS);
addRules(world);
const game = new GenerativeSimulation(world);
const rules = {
  after: (_, n, order, look) =>
    game.explore(() => {
      game.input(ORDERS[n], order);
      return look();
    }),
  score: (_, unit) => world.getField(unit, 'Health', 'hp'),
};
const scores = [];

export const run = () => void scores.push(search(rules, undefined, scores.length));
export const result = () => scores;
