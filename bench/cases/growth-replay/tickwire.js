import { RegenerativeSimulation } from 'tickwire/sim';
import {
  createGrownGame,
  createGrownWorld,
  followUnits,
  playHistory,
} from '../../workloads/growth/grown-world.js';
import { play, unitsOf } from '../../workloads/orders/game.js';
import { ORDERS } from '../../workloads/orders/orders.js';
import { LOGS } from './case.js';

// With nothing to animate, a log is done when `replay` returns.
export function setUp({ batches, ...size }) {
  const game = createGrownGame(size);
  const client = createGrownWorld(size);
  const view = new RegenerativeSimulation(client, game.world.snapshot());
  playHistory(game, size, (log) => view.replay(log));
  const heard = followUnits(client, size, ORDERS);
  const logs = Array.from({ length: batches * LOGS }, (_, i) => play(game, i));
  let replayed = 0;
  return {
    run() {
      for (let i = 0; i < LOGS; i++) view.replay(logs[replayed++]);
    },
    result() {
      if (client.hash() !== game.world.hash()) throw new Error('The replay has drifted.');
      return [heard(), unitsOf(client)];
    },
  };
}
