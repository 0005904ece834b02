// A turn-based game of 200 units. Eight orders take turns: each moves a unit, and hurts a target
// by a rule of its own.
export const UNITS = 200;
export const START_HP = 1_000_000;

export const ORDERS = Array.from({ length: 8 }, (_, n) => `unit.order${n}`);

export const damageRules = [
  () => 1,
  (x) => x & 3,
  (x, y) => y & 3,
  (x, y) => (x + y) & 7,
  (x, y) => (x ^ y) & 7,
  (x, y) => Math.min(x, y),
  (x, y) => Math.abs(x - y),
  (x, y) => (x * y) & 15,
];

/** The payload of order `i`, whose name is `ORDERS[i & 7]`. Units are numbered from 1. */
export const orderAt = (i) => ({
  entityId: (i % UNITS) + 1,
  target: ((i * 7 + 3) % UNITS) + 1,
  x: i & 31,
  y: (i >> 5) & 31,
});
