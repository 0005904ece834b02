// The reducer alone, with undo off, and then `playerView` for each player.
import { INVALID_MOVE } from 'boardgame.io/dist/cjs/core.js';
import { CreateGameReducer, InitializeGame } from 'boardgame.io/dist/cjs/internal.js';
import { damageRules, START_HP, UNITS } from '../orders/orders.js';
import { cardAt, damageOf, HAND, playAt, PLAYERS } from './cards.js';

const MOVES = damageRules.map((_, n) => `order${n}`);

const moveOf =
  (n) =>
  ({ G: { units, hands }, playerID }, order) => {
    const unit = units[order.entityId - 1];
    if (unit.hp <= 0) return INVALID_MOVE;
    unit.x = order.x;
    unit.y = order.y;
    units[order.target - 1].hp -= damageOf(n, order, hands[playerID][order.slot]);
    hands[playerID][order.slot] = cardAt(order.next);
  };

const game = {
  disableUndo: true,
  setup: () => ({
    units: Array.from({ length: UNITS }, () => ({ x: 0, y: 0, hp: START_HP })),
    hands: PLAYERS.map(() => Array.from({ length: HAND }, (_, slot) => cardAt(slot))),
  }),
  turn: { activePlayers: { all: null } },
  moves: Object.fromEntries(MOVES.map((name, n) => [name, moveOf(n)])),
  playerView: ({ G, playerID }) => ({ units: G.units, hand: G.hands[playerID] }),
};

/** `send` is given each player's view, and returns something with a length. */
export function sideThat(send, inputs) {
  const reduce = CreateGameReducer({ game });
  let state = InitializeGame({ game, numPlayers: PLAYERS.length });
  let played = 0;
  let sent = 0;
  const run = () => {
    for (let i = 0; i < inputs; i++, played++) {
      const payload = {
        type: MOVES[played & 7],
        args: [playAt(played)],
        playerID: `${played & 1}`,
      };
      state = reduce(state, { type: 'MAKE_MOVE', payload });
      for (const playerID of PLAYERS) {
        if (send({ ...state, G: game.playerView({ G: state.G, playerID }) }).length > 0) sent++;
      }
    }
  };
  return { run, result: () => ({ sent, units: state.G.units }) };
}
