import { createScene } from '../../workloads/history/scene.js';
import { COPIES } from './case.js';

export function setUp({ call, memory }) {
  const world = createScene(memory);
  let saved = world.checkpoint();
  const sides = {
    checkpoint: {
      run() {
        for (let i = 0; i < COPIES; i++) saved = world.checkpoint(saved);
      },
      result() {
        world.tick();
        world.rewind(saved);
        return world.hash();
      },
    },
    // Each batch has a tick to take back, which is a small part of its time.
    rewind: {
      run() {
        world.tick();
        for (let i = 0; i < COPIES; i++) world.rewind(saved);
      },
      result: () => world.hash(),
    },
  };
  return sides[call];
}
