import { GenerativeSimulation, record } from 'tickwire/sim';
import { TICKS } from './cases.js';
import { createScene } from './scene.js';

/** Each starts to keep something of a world's history, and returns what runs one tick. */
const keepers = {
  nothing: (world) => () => world.tick(),
  recording(world) {
    record(world);
    return () => world.tick();
  },
  logs(world) {
    const game = new GenerativeSimulation(world);
    return () => game.tick();
  },
  checkpoint(world) {
    let saved;
    return () => {
      world.tick();
      saved = world.checkpoint(saved);
    };
  },
};

export function setUp({ keeps, listens }) {
  const world = createScene();
  // A listener outside the systems hears a generative tick from its log, which must then be read.
  if (listens) world.getEventBus().on('entity.despawned', () => {});
  const tick = keepers[keeps](world);
  return {
    run() {
      for (let i = 0; i < TICKS; i++) tick();
    },
    result: () => world.hash(),
  };
}
