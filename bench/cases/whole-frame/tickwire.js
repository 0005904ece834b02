import { entities, world } from '../../workloads/arena/c-arena.js';
import { FRAMES } from './case.js';
import { hud, PLAYER_INDEX, showDeath, showHealth, showHits } from '../../workloads/arena/hud.js';

world.onForEntity('health.changed', entities[PLAYER_INDEX], ({ hp }) => showHealth(hp));
world.listen('unit.died', showDeath);
world.listen('hits.counted', ({ hits }) => showHits(hits));

export function run() {
  for (let frame = 0; frame < FRAMES; frame++) world.tick();
}

export const result = () => ({
  hud,
  units: entities.map((unit) => ({ ...world.get(unit, 'Position'), ...world.get(unit, 'Health') })),
});
