// The host of a netplayjs match. A client does more, as it also reruns after each state that it gets.
import { NetplayInput, NetplayPlayer, RollbackNetcode } from './build/bundled.js';
import { batchOf, DEPTH, orderAt } from './script.js';

const FIELD = 1024;
export const wrap = (at) => (at < 0 ? at + FIELD : at >= FIELD ? at - FIELD : at);

/** A player's last order. netplayjs guesses that it stands, and to obey it again changes nothing. */
class Input extends NetplayInput {
  constructor(order) {
    super();
    this.order = order;
  }
}

/** `state` is a NetplayState with the rules of module.c, and `positions()`. */
export function host(state, options) {
  const players = [new NetplayPlayer(0, true, true), new NetplayPlayer(1, false, false)];
  const idle = new Input();
  let ticks = 0;
  const counted = {
    serialize: () => state.serialize(),
    deserialize: (value) => state.deserialize(value),
    tick: (inputs) => (ticks++, state.tick(inputs)),
  };
  const inputs = new Map(players.map((player) => [player, idle]));
  const drop = () => {};
  const netcode = new RollbackNetcode(
    true,
    counted,
    players,
    inputs,
    2 * DEPTH,
    undefined,
    0,
    () => idle,
    drop,
    drop,
  );

  let order;
  function play(frame) {
    ticks = 0;
    if (frame > DEPTH) {
      order = orderAt(frame - DEPTH, options) ?? order;
      netcode.onRemoteInput(frame - DEPTH, players[1], new Input(order));
    }
    netcode.tick();
    return ticks - 1;
  }
  // It rewinds for every input that arrives, even one that it had guessed.
  return { run: batchOf(play, options, DEPTH), result: () => state.positions() };
}
