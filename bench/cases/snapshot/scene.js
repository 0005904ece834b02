import { createWorld, defineSchema } from 'tickwire';
import { ENTITIES, start } from '../../workloads/arena/arena.js';

const CHECKSUM_AT = 12;

const vector = { x: 'f32', y: 'f32' };
export const schema = defineSchema({
  components: { Position: vector, Velocity: vector, Health: { hp: 'i32' } },
});

export function createScene() {
  const world = createWorld({ schema });
  for (let i = 0; i < ENTITIES; i++) world.spawn(start(i));
  return world;
}

export const describeSnapshot = ({ buffer, byteOffset, length }) => ({
  size: length,
  checksum: new DataView(buffer, byteOffset).getUint32(CHECKSUM_AT, true),
});
