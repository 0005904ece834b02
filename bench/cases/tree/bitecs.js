// bitECS makes a query for each related entity that it removes, and visits every query at each
// removal. Its fastest use is to remove the leaves first and drop those queries, in a world that is
// used again. Removing the root with `autoRemoveSubject` takes several times as long.
import {
  addComponent,
  addEntity,
  createRelation,
  createWorld,
  query,
  removeEntity,
  removeQuery,
  Wildcard,
} from 'bitecs';
import { ENTITIES, parentOf } from './case.js';

// Entity ids start at 1, and are reused.
const column = () => new Float32Array(ENTITIES + 1);
const Position = { x: column(), y: column() };
const ChildOf = createRelation({ autoRemoveSubject: true });

const world = createWorld();
const countPlaced = () => query(world, [Position]).length;
countPlaced();
const entities = new Uint32Array(ENTITIES);
let seen;

export function run() {
  for (let i = 0; i < ENTITIES; i++) {
    const entity = (entities[i] = addEntity(world));
    addComponent(world, entity, Position);
    Position.x[entity] = i;
    Position.y[entity] = i >> 4;
    if (i > 0) addComponent(world, entity, ChildOf(entities[parentOf(i)]));
  }
  seen = [countPlaced(), query(world, [ChildOf(entities[7])]).length];
  for (let i = ENTITIES - 1; i >= 0; i--) {
    removeEntity(world, entities[i]);
    removeQuery(world, [Wildcard(entities[i])]);
  }
  seen.push(countPlaced());
}

export const result = () => seen;
