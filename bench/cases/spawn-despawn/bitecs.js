import { addComponent, addEntity, createWorld, query, removeEntity } from 'bitecs';
import { ENTITIES } from './case.js';

// Entity ids start at 1, and are reused.
const column = () => new Float32Array(ENTITIES + 1);
const Position = { x: column(), y: column() };
const Velocity = { x: column(), y: column() };

const world = createWorld();
const countMoving = () => query(world, [Position, Velocity]).length;
countMoving();
const entities = new Uint32Array(ENTITIES);
const seen = [];

export function run() {
  for (let i = 0; i < ENTITIES; i++) {
    const entity = (entities[i] = addEntity(world));
    addComponent(world, entity, Position);
    addComponent(world, entity, Velocity);
    Position.x[entity] = i;
    Position.y[entity] = i >> 4;
    Velocity.x[entity] = i & 7;
    Velocity.y[entity] = 1;
  }
  const probe = entities[seen.length];
  seen.push(countMoving(), Position.x[probe], Velocity.x[probe]);
  for (let i = 0; i < ENTITIES; i++) removeEntity(world, entities[i]);
  seen.push(countMoving());
}

export const result = () => seen;
