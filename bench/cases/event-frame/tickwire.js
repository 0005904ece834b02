import { hud, PLAYER_INDEX, showDeath, showHealth, showHits } from '../../workloads/arena/hud.js';
import { createWorld } from './build/module.js';
import { FRAMES, start, UNITS } from './case.js';

// A new world numbers its entities from 1, as `start` does.
const world = createWorld();
const units = Array.from({ length: UNITS }, (_, i) => world.spawn(start(i)));

world.onForEntity('health.changed', units[PLAYER_INDEX], ({ hp }) => showHealth(hp));
world.listen('unit.died', showDeath);
world.listen('hits.counted', ({ hits }) => showHits(hits));

export function run() {
  for (let frame = 0; frame < FRAMES; frame++) world.tick();
}

export const result = () => ({
  hud,
  units: units.map((unit) => [world.get(unit, 'Health').hp, world.get(unit, 'Rank').experience]),
});
