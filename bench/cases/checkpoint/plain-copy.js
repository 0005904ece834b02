// The least that a checkpoint could cost: one copy of the world's memory, from the end of C's stack
// to the last byte that has been written.
import { createScene } from '../../workloads/history/scene.js';
import { COPIES } from './case.js';

const STACK_BYTES = 2 ** 20;

function memoryInUse(world) {
  let memory;
  world.query({ required: ['Position'] }).chunks(({ Position }) => {
    memory = new Uint8Array(Position.x.buffer);
  });
  return memory.subarray(STACK_BYTES, memory.findLastIndex(Boolean) + 1);
}

const world = createScene();
const used = memoryInUse(world);
// As in a checkpoint, it starts a little way in, which avoids a slow path of some CPUs.
const copy = new Uint8Array(64 + used.length).subarray(64);

export function run() {
  for (let i = 0; i < COPIES; i++) copy.set(used);
}

export function result() {
  world.tick();
  used.set(copy);
  return world.hash();
}
