import { createGrownGame, followUnits, playHistory } from '../../workloads/growth/grown-world.js';
import { play, unitsOf } from '../../workloads/orders/game.js';
import { ORDERS } from '../../workloads/orders/orders.js';
import { INPUTS } from './case.js';

export function setUp(size) {
  const game = createGrownGame(size);
  playHistory(game, size);
  const heard = followUnits(game.world, size, ORDERS);
  let played = 0;
  return {
    run() {
      for (let i = 0; i < INPUTS; i++) play(game, played++);
    },
    result: () => [heard(), unitsOf(game.world)],
  };
}
