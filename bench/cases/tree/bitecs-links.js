// bitECS with no relations: typed arrays link each entity to its first child and next sibling.
// Nothing checks for a cycle or a dead parent, and only `removeTree` takes the descendants.
import { addComponent, addEntity, createWorld, query, removeEntity } from 'bitecs';
import { ENTITIES, parentOf } from './case.js';

// Entity ids start at 1, and are reused.
const column = (Type) => new Type(ENTITIES + 1);
const Position = { x: column(Float32Array), y: column(Float32Array) };
const Links = {
  parent: column(Uint32Array),
  first: column(Uint32Array),
  next: column(Uint32Array),
};

const world = createWorld();
const countPlaced = () => query(world, [Position]).length;
countPlaced();
const entities = new Uint32Array(ENTITIES);
let seen;

function link(child, parent) {
  Links.parent[child] = parent;
  Links.next[child] = Links.first[parent];
  Links.first[parent] = child;
}

function countChildren(parent) {
  let count = 0;
  for (let child = Links.first[parent]; child; child = Links.next[child]) count++;
  return count;
}

function removeTree(root) {
  for (let child = Links.first[root]; child; child = Links.next[child]) removeTree(child);
  Links.first[root] = 0;
  removeEntity(world, root);
}

export function run() {
  for (let i = 0; i < ENTITIES; i++) {
    const entity = (entities[i] = addEntity(world));
    addComponent(world, entity, Position);
    Position.x[entity] = i;
    Position.y[entity] = i >> 4;
    if (i > 0) link(entity, entities[parentOf(i)]);
  }
  seen = [countPlaced(), countChildren(entities[7])];
  removeTree(entities[0]);
  seen.push(countPlaced());
}

export const result = () => seen;
