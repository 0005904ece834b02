import { createWorld } from './build/module.js';
import { ENTITIES, start, STEP, TICKS } from './case.js';

const world = createWorld({ step: STEP });
const entities = Array.from({ length: ENTITIES }, (_, i) => world.spawn(start(i)));

export function run() {
  for (let tick = 0; tick < TICKS; tick++) world.tick();
}

export const result = () =>
  entities.map((entity) => {
    const { x, y } = world.get(entity, 'Position');
    return [x, y];
  });
