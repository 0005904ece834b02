import { createQuery, createWorld, trait } from 'koota';
import { ENTITIES, start, STEP, TICKS } from './moving.js';

const Position = trait({ x: 0, y: 0 });
const Velocity = trait({ x: 0, y: 0 });
const moving = createQuery(Position, Velocity);

const world = createWorld();
const entities = Array.from({ length: ENTITIES }, (_, i) => {
  const values = start(i);
  return world.spawn(Position(values.Position), Velocity(values.Velocity));
});

// A cached query with `useStores` is what koota's manual gives for speed.
function move([{ x, y }, { x: vx, y: vy }], found) {
  for (let i = 0; i < found.length; i++) {
    const id = found[i].id();
    x[id] += vx[id] * STEP;
    y[id] += vy[id] * STEP;
  }
}

export function run() {
  for (let tick = 0; tick < TICKS; tick++) world.query(moving).useStores(move);
}

export const result = () =>
  entities.map((entity) => {
    const { x, y } = entity.get(Position);
    return [x, y];
  });
