// 100 entities toggle 16 tags at random, and the world is hashed after every 100 toggles.
import { createWorld, defineSchema } from 'tickwire';
import { TOGGLES } from './case.js';

const TAGS = Array.from({ length: 16 }, (_, i) => `Tag${i}`);
const schema = defineSchema({ components: Object.fromEntries(TAGS.map((tag) => [tag, {}])) });

export function setUp({ history }) {
  const world = createWorld({ schema });
  const units = Array.from({ length: 100 }, () => world.spawn());
  function toggle() {
    const [unit, tag] = [units[world.random.int(0, 99)], TAGS[world.random.int(0, 15)]];
    if (!world.remove(unit, tag)) world.set(unit, tag);
  }

  // Every side then starts from the same state, and differs only in what it has been through.
  const start = world.snapshot();
  for (let i = 0; i < history; i++) toggle();
  world.restore(start);
  return {
    run() {
      for (let i = 0; i < TOGGLES; i++) {
        toggle();
        if (i % 100 === 0) world.hash();
      }
    },
    result: () => world.hash(),
  };
}
