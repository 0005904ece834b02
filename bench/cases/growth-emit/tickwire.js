import { createGrownGame, followUnits, playHistory } from '../../workloads/growth/grown-world.js';
import { batchFor, listenToAll } from '../../workloads/hits/as-object.js';
import { NAMES, result } from '../../workloads/hits/hits.js';
import { EMITS } from './case.js';

export function setUp(size) {
  const game = createGrownGame(size);
  playHistory(game, size);
  game.close();
  const bus = game.world.getEventBus();
  listenToAll(bus);
  const heard = followUnits(game.world, size, NAMES);
  return { run: batchFor(bus, EMITS), result: () => [heard(), result()] };
}
