import { randomInt } from 'node:crypto';
import { createWorld } from '../build/tactics.js';

/** A battle whose next roll no player can work out. */
export function createSecretWorld() {
  const world = createWorld({ seed: randomInt(2 ** 47) });
  // The generator is not cryptographic, so enough rolls would give its state away. Throwing away
  // a secret number of draws after each attack hides where in its sequence each roll lies.
  world.listen('unit.attack', () => {
    for (let draws = randomInt(1024); draws > 0; draws--) world.random.float();
  });
  return world;
}
