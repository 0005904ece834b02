import { createWorld, System } from 'tickwire';
import { SYSTEMS } from './sizes.js';

let updates = 0;

class Counter extends System {
  onUpdate() {
    updates++;
  }
}

/** In turn: after the one before, before one that is yet to come, and between two that are there. */
function constraintsOf(i, count) {
  if (i < 2) return {};
  if (i % 3 === 0) return { after: [`s${i - 1}`] };
  if (i % 3 === 1) return { before: i + 1 < count ? [`s${i + 1}`] : [] };
  return { after: ['s0'], before: ['s1'] };
}

export function setUp({ perWorld, ordered }) {
  const worlds = Array.from({ length: SYSTEMS / perWorld }, () => createWorld());
  return {
    run() {
      for (const world of worlds) {
        for (let i = 0; i < perWorld; i++) {
          const constraints = ordered ? constraintsOf(i, perWorld) : {};
          world.addSystem(new Counter({ name: `s${i}`, ...constraints }));
        }
        world.tick();
        for (let i = perWorld - 1; i >= 0; i--) world.removeSystem(`s${i}`);
      }
    },
    result: () => updates,
  };
}
