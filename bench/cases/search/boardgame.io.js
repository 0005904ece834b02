// Its states are immutable, so there is nothing to undo.
import { move, START } from '../../workloads/orders/reducer.js';
import { search } from '../../workloads/orders/search.js';

const rules = {
  after: (state, n, order, look) => look(move(state, n, order)),
  score: (state, unit) => state.G.units[unit - 1].hp,
};
const scores = [];

export const run = () => void scores.push(search(rules, START, scores.length));
export const result = () => scores;
