import { randomInt } from 'node:crypto';
import { createWorld } from '../build/tactics.js';

/** A battle whose next roll no player can work out. */
export function createSecretWorld() {
  const world = createWorld({ seed: randomInt(2 ** 32) });
  // A seed has only 32 bits, so a player who has seen some rolls could try them all. Throwing away
  // a secret number of draws after each attack leaves nothing to learn from that.
  world.listen('unit.attack', () => {
    for (let draws = randomInt(1024); draws > 0; draws--) world.random.float();
  });
  return world;
}
