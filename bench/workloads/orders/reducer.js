// The game of orders.js on boardgame.io's reducer alone, as its server runs it, with undo off. A Client would add a store, and a copy
// of the whole log at each move.
import { CreateGameReducer, InitializeGame } from 'boardgame.io/dist/cjs/internal.js';
import { INVALID_MOVE } from 'boardgame.io/dist/cjs/core.js';
import { damageRules, START_HP, UNITS } from './orders.js';

const MOVES = damageRules.map((_, n) => `order${n}`);

const moveOf =
  (n) =>
  ({ G: { units } }, { entityId, target, x, y }) => {
    const unit = units[entityId - 1];
    if (unit.hp <= 0) return INVALID_MOVE;
    unit.x = x;
    unit.y = y;
    units[target - 1].hp -= damageRules[n](x, y);
  };

const game = {
  disableUndo: true,
  setup: () => ({ units: Array.from({ length: UNITS }, () => ({ x: 0, y: 0, hp: START_HP })) }),
  moves: Object.fromEntries(MOVES.map((name, n) => [name, moveOf(n)])),
};

const reduce = CreateGameReducer({ game });

export const START = InitializeGame({ game, numPlayers: 1 });

/** The state after order number `n` of the 8. */
export const move = (state, n, order) =>
  reduce(state, { type: 'MAKE_MOVE', payload: { type: MOVES[n], args: [order], playerID: '0' } });
