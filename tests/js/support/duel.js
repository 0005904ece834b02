import { GenerativeSimulation, RegenerativeSimulation } from 'tickwire/sim';
import { addCombat, schema } from './skirmish.js';

/** A generator with one unit of 10 hp, and a view of it. `attack(n)` returns a log of n damage. */
export function startDuel(createWorld, viewOptions) {
  const server = createWorld({ schema });
  addCombat(server);
  const entityId = server.spawn({ Health: { hp: 10 } });
  const sim = new GenerativeSimulation(server);
  const start = server.snapshot({ random: false });
  const view = new RegenerativeSimulation(createWorld({ schema, ...viewOptions }), start);
  const attack = (damage) => sim.input('unit.attack', { entityId, amount: damage + 1 }).log;
  return { server, sim, view, world: view.world, entityId, start, attack };
}
