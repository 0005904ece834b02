// A minimax search over the game of orders.js, in which each position has 8 orders to try.
import { orderAt, ORDERS } from './orders.js';

const DEPTH = 3;
export const POSITIONS = 8 + 8 ** 2 + 8 ** 3;

/**
 * `after(position, n, order, look)` makes an order, and returns what `look` makes of the position that
 * follows. `score(position, unit)` is that unit's health.
 */
export function search({ after, score }, position, first, depth = DEPTH) {
  let best = -Infinity;
  for (let n = 0; n < ORDERS.length; n++) {
    const order = orderAt(first + n);
    const look = (next) =>
      depth > 1
        ? -search({ after, score }, next, first + 8 * n + 8, depth - 1)
        : score(next, order.target);
    best = Math.max(best, after(position, n, order, look));
  }
  return best;
}
