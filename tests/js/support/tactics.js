import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { GenerativeSimulation } from 'tickwire/sim';
import { loadModule, root } from './modules.js';

const folder = join(root, 'web/tactics');
const sources = readdirSync(folder).filter((name) => name.endsWith('.c'));
export const { createWorld } = await loadModule(
  sources.map((name) => join(folder, name)),
  'wasi',
);

export const unitsOf = (world) => [...world.query({ required: ['Unit'] })];

export const handOf = (world, side) =>
  [...world.query({ required: ['Card'] })].filter((card) => world.get(card, 'Card').side === side);

export function startBattle(seed = 1) {
  const world = createWorld({ seed });
  const sides = { azure: {}, ember: {} };
  for (const unit of unitsOf(world)) {
    const { side, role } = world.get(unit, 'Unit');
    sides[side][role] = unit;
  }
  const rules = new GenerativeSimulation(world);
  /** Turns Azure's first card into one of this kind, and plays it. */
  function playCard(kind) {
    const [entityId] = handOf(world, 'azure');
    world.set(entityId, 'Face', { kind });
    return rules.input('card.play', { entityId }, { player: 0 });
  }
  return { world, rules, playCard, ...sides };
}
