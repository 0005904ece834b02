// Each pattern of requests ends in a state of its own, and so is a case of its own.
import { DEPTH } from './script.js';

const WORDS = {
  steady: `A frame with an ${DEPTH}-tick correction, as on every frame`,
  isolated: `A frame with an isolated ${DEPTH}-tick correction`,
  quiet: 'A frame with no correction',
};

function describe(options, target) {
  const { pattern, units, collide, frames } = options;
  return {
    title: `${WORDS[pattern]}: ${units.toLocaleString('en')} entities ${collide ? 'collide' : 'move'}`,
    workload: ['rollback', 'arena'],
    unit: 'frame',
    operations: frames,
    batches: 10,
    options,
    target: pattern === 'quiet' ? undefined : target,
  };
}

export const moving = (pattern, frames) => ({
  ...describe({ pattern, units: 1000, collide: false, frames }, { timesAsFast: 10 }),
  peers: ['netplayjs-base64'],
  alsoShow: ['netplayjs-local-copies', ...(pattern === 'steady' ? ['netplayjs-automatic'] : [])],
});

export const colliding = (pattern, units, frames) => ({
  ...describe({ pattern, units, collide: true, frames }, { timesItsTime: 1.5 }),
  peers: ['plain-ticks'],
});
