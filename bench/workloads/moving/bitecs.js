import { addComponent, addEntity, createWorld, query } from 'bitecs';
import { ENTITIES, start, STEP, TICKS } from './moving.js';

// Entity ids start at 1.
const column = () => new Float32Array(ENTITIES + 1);
const Position = { x: column(), y: column() };
const Velocity = { x: column(), y: column() };

const world = createWorld();
const entities = Array.from({ length: ENTITIES }, (_, i) => {
  const entity = addEntity(world);
  const values = start(i);
  addComponent(world, entity, Position);
  addComponent(world, entity, Velocity);
  Position.x[entity] = values.Position.x;
  Position.y[entity] = values.Position.y;
  Velocity.x[entity] = values.Velocity.x;
  Velocity.y[entity] = values.Velocity.y;
  return entity;
});

// The plain query result is faster to walk than the `asBuffer` one.
function move(dt) {
  const moving = query(world, [Position, Velocity]);
  const { x, y } = Position;
  const { x: vx, y: vy } = Velocity;
  for (let i = 0; i < moving.length; i++) {
    const entity = moving[i];
    x[entity] += vx[entity] * dt;
    y[entity] += vy[entity] * dt;
  }
}

export function run() {
  for (let tick = 0; tick < TICKS; tick++) move(STEP);
}

export const result = () => entities.map((entity) => [Position.x[entity], Position.y[entity]]);
