// One plain copy of as many bytes as the components hold.
import { ENTITIES } from '../arena/arena.js';
import { TICKS } from './cases.js';
import { BYTES_PER_ENTITY, createScene } from './scene.js';

const state = new Uint8Array(ENTITIES * BYTES_PER_ENTITY).fill(1);
// It starts a little way in, which avoids a slow path of some CPUs.
const copy = new Uint8Array(64 + state.length).subarray(64);
let copies = 0;

export function run() {
  for (let i = 0; i < TICKS; i++, copies++) copy.set(state);
}

export function result() {
  const world = createScene();
  for (let i = 0; i < copies; i++) world.tick();
  return world.hash();
}
