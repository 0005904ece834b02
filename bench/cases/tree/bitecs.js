import { addComponent, addEntity, createRelation, createWorld, query, removeEntity } from 'bitecs';
import { ENTITIES, parentOf } from './case.js';

// Entity ids start at 1, and are reused.
const column = () => new Float32Array(ENTITIES + 1);
const Position = { x: column(), y: column() };
const ChildOf = createRelation({ autoRemoveSubject: true });

const world = createWorld();
const countPlaced = () => query(world, [Position]).length;
countPlaced();
const entities = new Uint32Array(ENTITIES);
const seen = [];

export function run() {
  for (let i = 0; i < ENTITIES; i++) {
    const entity = (entities[i] = addEntity(world));
    addComponent(world, entity, Position);
    Position.x[entity] = i;
    Position.y[entity] = i >> 4;
    if (i > 0) addComponent(world, entity, ChildOf(entities[parentOf(i)]));
  }
  seen.push(countPlaced(), query(world, [ChildOf(entities[7])]).length);
  removeEntity(world, entities[0]);
  seen.push(countPlaced());
}

export const result = () => seen;
