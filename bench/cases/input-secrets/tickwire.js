import { createWorld, defineSchema } from 'tickwire';
import { GenerativeSimulation } from 'tickwire/sim';
import { cardAt, cardOf, damageOf, HAND, playAt, PLAYERS } from '../../workloads/cards/cards.js';
import { declarations, spawnUnits, unitsOf } from '../../workloads/orders/game.js';
import { ORDERS, UNITS } from '../../workloads/orders/orders.js';
import { INPUTS } from './case.js';

const schema = defineSchema({
  requests: Object.fromEntries(
    ORDERS.map((name) => [name, { ...declarations.requests[name], slot: 'u8', next: 'u32' }]),
  ),
  components: { ...declarations.components, Card: { $secret: true, power: 'i32', cost: 'i32' } },
});
const world = createWorld({ schema });
spawnUnits(world, UNITS);
for (const player of PLAYERS) {
  for (let slot = 0; slot < HAND; slot++) world.reveal(world.spawn({ Card: cardAt(slot) }), player);
}
ORDERS.forEach((name, n) =>
  world.handle(name, {
    raised(event) {
      if (world.getField(event.data.entityId, 'Health', 'hp') <= 0) event.prevent('dead');
    },
    apply({ data, sender }) {
      const card = cardOf(sender, data.slot);
      const hp = world.getField(data.target, 'Health', 'hp');
      world.set(data.entityId, 'Position', { x: data.x, y: data.y });
      world.setField(data.target, 'Health', 'hp', hp - damageOf(n, data, world.get(card, 'Card')));
      world.set(card, 'Card', cardAt(data.next));
    },
  }),
);
const game = new GenerativeSimulation(world);
let played = 0;
let sent = 0;

export function run() {
  for (let i = 0; i < INPUTS; i++, played++) {
    const outcome = game.input(ORDERS[played & 7], playAt(played), { player: played & 1 });
    for (const player of PLAYERS) if (outcome.logFor(player).length > 0) sent++;
  }
}

export const result = () => ({ sent, units: unitsOf(world) });
