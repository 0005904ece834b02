import { createChanged, createQuery, createWorld, getStore, trait } from 'koota';
import { ENTITIES } from './sizes.js';

export function setUp({ every, frames }) {
  const Position = trait({ x: 0, y: 0 });
  const moved = createQuery(createChanged()(Position));
  const world = createWorld();
  const entities = Array.from({ length: ENTITIES }, () => world.spawn(Position));
  const { x } = getStore(world, Position);
  world.query(moved);
  let [frame, seen] = [0, 0];

  // Writing to the store and marking the change by hand is quicker than `set`.
  function run() {
    for (let left = frames; left > 0; left--) {
      frame++;
      for (let i = frame % every; i < ENTITIES; i += every) {
        x[entities[i].id()] = frame;
        entities[i].changed(Position);
      }
      seen += world.query(moved).length;
    }
  }
  return { run, result: () => seen };
}
