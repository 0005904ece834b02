// As many ticks as the match's frame runs, in an ordinary world that only goes forward. Its result
// is the state at the tick where the match ends.
import { createScene } from './scene.js';
import { DEPTH, lastFrameOf, LEAD_IN, orderAt, PATTERNS } from './script.js';

export function setUp(options) {
  const { world, steer, result } = createScene(options);
  const ticks = options.frames * (PATTERNS[options.pattern].depth + 1);
  const last = lastFrameOf(options);
  let [count, atLast] = [0, undefined];

  function tick(untimed = (work) => work()) {
    const isUnheard = ++count > last - DEPTH && count <= last;
    if (!isUnheard) steer(orderAt(count, options));
    world.tick();
    if (count === last) untimed(() => (atLast = result()));
  }

  while (count < LEAD_IN) tick();
  return {
    run(untimed) {
      for (let i = 0; i < ticks; i++) tick(untimed);
    },
    result() {
      while (count < last) tick();
      return atLast;
    },
  };
}
