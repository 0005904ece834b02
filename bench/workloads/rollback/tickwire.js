import { RollbackSimulation } from 'tickwire/rollback';
import { Network, playFrame } from './network.js';
import { createScene } from './scene.js';
import { batchOf, DEPTH, lastFrameOf, LEAD_IN, orderAt } from './script.js';

const MATCH = { players: 2, requests: ['unit.steer'], delay: 0, window: 2 * DEPTH };

/** Plays the match with both players. Returns what player 0 receives in each frame. */
function rehearse(options) {
  const network = new Network({ lag: DEPTH });
  const scenes = [createScene(options), createScene(options)];
  const [local, remote] = scenes.map(({ world }, player) => network.join(player, world, MATCH));
  const inboxes = [];
  while (local.world.tickCount < lastFrameOf(options)) {
    network.deliver();
    scenes[1].steer(orderAt(remote.world.tickCount + 1, options));
    for (const peer of [local, remote]) playFrame(peer, peer.inbox);
    inboxes.push(local.inbox);
  }
  return inboxes;
}

// A match reads no clock, so the rehearsal's acknowledgements and checks fit a second player 0.
export function setUp(options) {
  const inboxes = rehearse(options).values();
  const { world, result } = createScene(options);
  const onDesync = (desync) => (peer.desync = desync);
  const game = new RollbackSimulation(world, { ...MATCH, player: 0, send() {}, onDesync });
  const peer = { world, game };

  function play(frame) {
    // The players wait for each other at the start, and then make up for it.
    if (frame > LEAD_IN) playFrame(peer, inboxes.next().value);
    else while (world.tickCount < frame) playFrame(peer, inboxes.next().value);
    return game.rollbackDepth;
  }
  return {
    run: batchOf(play, options),
    result() {
      if (world.tickCount !== lastFrameOf(options)) throw new Error('Some frames ran no tick.');
      return result();
    },
  };
}
