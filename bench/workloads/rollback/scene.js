import { start, STEP } from '../arena/arena.js';
import { createWorld as createArena } from '../arena/build/module.js';
import { createWorld as createField } from './build/module.js';

/** A world of units that move, or that collide as well. */
export function createScene({ units, collide }) {
  const world = (collide ? createArena : createField)({ step: STEP });
  const entities = Array.from({ length: units }, (_, i) => {
    const { Position, Velocity, Health } = start(i);
    return world.spawn({ Position, Velocity, ...(collide && { Health }) });
  });
  return {
    world,
    steer(order) {
      if (order)
        world.emit('unit.steer', { entityId: entities[order.unit], x: order.x, y: order.y });
    },
    result: () =>
      collide ? world.hash() : entities.map((unit) => Object.values(world.get(unit, 'Position'))),
  };
}
