// A small game in JS for two rollback peers, whose frames and packets a test controls.
import assert from 'node:assert/strict';
import { createWorld, defineSchema, System } from 'tickwire';
import { Network } from './network.js';

export const schema = defineSchema({
  requests: {
    'coin.grab': {},
    'unit.make': { hp: 'i32' },
    'unit.hurt': { entityId: 'entity' },
    'bell.ring': {},
  },
  events: { 'coin.taken': { by: 'u8' }, 'unit.ached': { entityId: 'entity', hp: 'i32' } },
  components: { Unit: { hp: 'i32', age: 'u32' } },
  resources: { Coin: { taken: 'bool' } },
});
export const requests = ['coin.grab', 'unit.make', 'unit.hurt', 'bell.ring'];

class Units extends System {
  onInitialize() {
    const { world, eventBus } = this;
    this.listen('unit.make', ({ hp }) => world.spawn({ Unit: { hp } }));
    this.listen('unit.hurt', ({ entityId }) => {
      if (!world.isAlive(entityId)) return;
      const hp = world.getField(entityId, 'Unit', 'hp') - 1;
      world.setField(entityId, 'Unit', 'hp', hp);
      eventBus.emit('unit.ached', { entityId, hp });
      if (hp === 0) world.despawn(entityId);
    });
    this.handle('coin.grab', {
      apply({ sender }) {
        if (world.resource('Coin').taken) return;
        world.setResource('Coin', { taken: true });
        eventBus.emitChanged('coin.taken', { by: sender });
      },
    });
  }

  onUpdate() {
    this.entities.chunks(({ count, Unit: { age } }) => {
      for (let i = 0; i < count; i++) age[i]++;
    });
  }
}

export function createGame(options) {
  const systems = [new Units({ name: 'units', query: { required: ['Unit'] } })];
  return createWorld({ schema, systems, memory: 4 << 20, ...options });
}

/** Two peers, five frames apart and with no delay, unless `conditions` and `options` say otherwise. */
export function pair(t, { setUp = () => {}, conditions, world, ...options } = {}) {
  const network = new Network({ lag: 5 / 60, ...conditions });
  const errors = [];
  const peers = [0, 1].map((player) => {
    const own = createGame({ onError: (error) => errors.push(error), ...world?.(player) });
    setUp(own, player);
    return network.join(player, own, { players: 2, requests, delay: 0, window: 20, ...options });
  });
  t.after(() => assert.deepEqual(errors, []));
  network.run(30);
  return { network, errors, peers, a: peers[0], b: peers[1] };
}

/** Notes each fate of the events of a name, as `[fate, event]`. */
export function fatesOf({ game }, name) {
  const fates = [];
  const note = (fate) => [fate, (event) => fates.push([fate, { ...event }])];
  game.on(name, Object.fromEntries(['predicted', 'confirmed', 'cancelled'].map(note)));
  return fates;
}
