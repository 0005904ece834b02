import { ENTITIES, start, TICKS } from './moving.js';

/** For a world whose system does the moving. */
export function sideOf(world) {
  const entities = Array.from({ length: ENTITIES }, (_, i) => world.spawn(start(i)));
  return {
    run() {
      for (let tick = 0; tick < TICKS; tick++) world.tick();
    },
    result: () => entities.map((entity) => Object.values(world.get(entity, 'Position'))),
  };
}
