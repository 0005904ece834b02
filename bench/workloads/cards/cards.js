// The game of orders.js for two players, each with a hidden hand. An order also replaces one of its
// sender's cards, whose old value adds to the damage.
import { damageRules, orderAt, UNITS } from '../orders/orders.js';

export const PLAYERS = [0, 1];
export const HAND = 7;

export const cardAt = (i) => ({ power: (i * 5) % 9, cost: i % 4 });

/** Order `i` is from player `i & 1`. */
export function playAt(i) {
  const { entityId, target, x, y } = orderAt(i);
  return { entityId, target, x, y, slot: i % HAND, next: i };
}

export const damageOf = (n, { x, y }, card) => damageRules[n](x, y) + card.power;

/** Cards are numbered after the units. */
export const cardOf = (player, slot) => UNITS + 1 + player * HAND + slot;
