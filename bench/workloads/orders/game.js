// The game of orders.js in Tickwire, with its rules in JS.
import { damageRules, orderAt, ORDERS, START_HP, UNITS } from './orders.js';

const fields = { entityId: 'entity', target: 'entity', x: 'i32', y: 'i32' };

export const declarations = {
  requests: Object.fromEntries(ORDERS.map((name) => [name, fields])),
  components: { Position: { x: 'i32', y: 'i32' }, Health: { hp: 'i32' } },
};

export function spawnUnits(world, count) {
  for (let i = 0; i < count; i++) world.spawn({ Position: {}, Health: { hp: START_HP } });
}

export function addRules(world) {
  ORDERS.forEach((name, n) =>
    world.handle(name, {
      raised(event) {
        if (world.getField(event.data.entityId, 'Health', 'hp') <= 0) event.prevent('dead');
      },
      apply({ data: { entityId, target, x, y } }) {
        world.set(entityId, 'Position', { x, y });
        const hp = world.getField(target, 'Health', 'hp') - damageRules[n](x, y);
        world.setField(target, 'Health', 'hp', hp);
      },
    }),
  );
}

/** Gives order `i` to a generative simulation, and returns its log. */
export const play = (game, i) => game.input(ORDERS[i & 7], orderAt(i)).log;

export const unitsOf = (world) =>
  Array.from({ length: UNITS }, (_, i) => ({
    ...world.get(i + 1, 'Position'),
    ...world.get(i + 1, 'Health'),
  }));
