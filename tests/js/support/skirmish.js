// A small game, for the tests of handlers, snapshots and simulations.
import { byReference, defineSchema, System } from 'tickwire';

export const schema = defineSchema({
  events: {
    'unit.affected': { entityId: 'entity' },
    'unit.damaged': { $extends: 'unit.affected', amount: 'i32' },
    'unit.burned': { $extends: 'unit.damaged' },
    'ability.used': { name: 'string', tags: 'string[]' },
    'score.changed': { score: 'i32' },
    'ui.toast': byReference(),
  },
  requests: { 'unit.attack': { entityId: 'entity', amount: 'i32' }, 'turn.play': {} },
  questions: {
    'unit.reach': { entityId: 'entity', steps: 'i32', cells: [{ x: 'i32' }], note: 'string' },
    'unit.speed': { entityId: 'entity', speed: 'i32' },
  },
  components: { Health: { hp: 'i32' }, Name: { text: 'string', tags: 'string[]' }, Frozen: {} },
  resources: { Score: { total: 'i32' } },
});

/** Adds a system with these hooks, each of which gets the system after its own arguments. */
export function addSystem(world, hooks = {}, options = {}) {
  const system = new System({ name: 'rules', query: { required: ['Health'] }, ...options });
  for (const [name, hook] of Object.entries(hooks)) {
    system[name] = (...args) => hook(...args, system);
  }
  world.addSystem(system);
  return system;
}

export const hp = (world, unit) => world.getField(unit, 'Health', 'hp');

/** An attack damages; armour takes 1 off, a frozen unit is immune, and one with no hp despawns. */
export function addCombat(world) {
  const combat = addSystem(world, {}, { name: 'combat' });
  combat.handle('unit.attack', {
    raised: (event) => world.isAlive(event.data.entityId) || event.prevent('no target'),
    apply: ({ data }) => world.emit('unit.damaged', data),
  });
  combat.handle('unit.damaged', {
    raised(event) {
      if (world.has(event.data.entityId, 'Frozen')) event.prevent('frozen');
      else event.data.amount -= 1;
    },
    apply: ({ data: { entityId, amount } }) =>
      world.set(entityId, 'Health', { hp: hp(world, entityId) - amount }),
    applied: ({ data: { entityId } }) => hp(world, entityId) <= 0 && world.despawn(entityId),
  });
  return combat;
}

/** Gives the input `turn.play` with `rule` as all that it does, by `sim.input` or `sim.preview`. */
export function play(sim, rule, call = 'input') {
  const stop = sim.world.handle('turn.play', { apply: rule });
  try {
    return sim[call]('turn.play');
  } finally {
    stop();
  }
}
