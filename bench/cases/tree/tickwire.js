import { createWorld, defineSchema } from 'tickwire';
import { ENTITIES, parentOf } from './case.js';

const schema = defineSchema({ components: { Position: { x: 'f32', y: 'f32' } } });
const world = createWorld({ schema });
const placed = world.query({ required: ['Position'] });
const entities = new Uint32Array(ENTITIES);
let seen;

export function run() {
  for (let i = 0; i < ENTITIES; i++) {
    entities[i] = world.spawn({ Position: { x: i, y: i >> 4 } });
    if (i > 0) world.setParent(entities[i], entities[parentOf(i)]);
  }
  seen = [placed.size, world.children(entities[7]).length];
  world.despawn(entities[0]);
  seen.push(placed.size);
}

export const result = () => seen;
