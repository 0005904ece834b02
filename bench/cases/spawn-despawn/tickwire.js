import { createWorld, defineSchema } from 'tickwire';
import { ENTITIES } from './case.js';

const components = { Position: { x: 'f32', y: 'f32' }, Velocity: { x: 'f32', y: 'f32' } };
const world = createWorld({ schema: defineSchema({ components }) });
const moving = world.query({ required: ['Position', 'Velocity'] });
const entities = new Uint32Array(ENTITIES);
const seen = [];

export function run() {
  for (let i = 0; i < ENTITIES; i++) {
    entities[i] = world.spawn({ Position: { x: i, y: i >> 4 }, Velocity: { x: i & 7, y: 1 } });
  }
  const probe = entities[seen.length];
  seen.push(
    moving.size,
    world.getField(probe, 'Position', 'x'),
    world.getField(probe, 'Velocity', 'x'),
  );
  for (let i = 0; i < ENTITIES; i++) world.despawn(entities[i]);
  seen.push(moving.size);
}

export const result = () => seen;
