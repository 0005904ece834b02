import { createWorld, defineSchema } from 'tickwire';
import { ENTITIES } from './sizes.js';

export function setUp({ every, frames }) {
  const schema = defineSchema({ components: { Position: { x: 'f32', y: 'f32' } } });
  const world = createWorld({ schema });
  const entities = Array.from({ length: ENTITIES }, () => world.spawn({ Position: {} }));
  const tracker = world.query({ required: ['Position'] }).tracker();
  tracker.read();
  let [frame, seen] = [0, 0];

  function run() {
    for (let left = frames; left > 0; left--) {
      frame++;
      for (let i = frame % every; i < ENTITIES; i += every)
        world.setField(entities[i], 'Position', 'x', frame);
      seen += tracker.read().changed.length;
    }
  }
  return { run, result: () => seen };
}
