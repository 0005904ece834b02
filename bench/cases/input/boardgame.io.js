// The reducer alone, as the server runs it, with undo off. A Client would add a store, and a copy
// of the whole log at each move.
import { CreateGameReducer, InitializeGame } from 'boardgame.io/dist/cjs/internal.js';
import { INVALID_MOVE } from 'boardgame.io/dist/cjs/core.js';
import { damageRules, orderAt, START_HP, UNITS } from '../../workloads/orders/orders.js';
import { INPUTS } from './case.js';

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
let state = InitializeGame({ game, numPlayers: 1 });
let played = 0;
let logs = 0;

export function run() {
  for (let i = 0; i < INPUTS; i++, played++) {
    const payload = { type: MOVES[played & 7], args: [orderAt(played)], playerID: '0' };
    state = reduce(state, { type: 'MAKE_MOVE', payload });
    logs += state.deltalog.length;
  }
}

export const result = () => ({ logs, units: state.G.units });
