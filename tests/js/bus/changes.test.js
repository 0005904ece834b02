import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineSchema } from 'tickwire';
import { hear } from '../support/collect.js';
import { describeCores } from '../support/suites.js';

const schema = defineSchema({
  events: {
    'score.changed': { score: 'i32' },
    'health.changed': { entityId: 'entity', hp: 'i32' },
    'party.changed': { names: 'string[]', leader: { level: 'f32' }, bonus: 'i32?' },
  },
});
const perEntity = { perEntity: true };

await describeCores((createWorld) => {
  function setUp() {
    const world = createWorld({ schema });
    return { world, bus: world.getEventBus() };
  }

  test('emitChanged drops a repeat of the last payload, and says so', () => {
    const { world, bus } = setUp();
    const heard = hear(world, 'score.changed');
    const sent = [0, 0, 1, 1, 0].map((score) => bus.emitChanged('score.changed', { score }));
    assert.deepEqual(sent, [true, false, true, false, true]);
    assert.deepEqual(heard, [{ score: 0 }, { score: 1 }, { score: 0 }]);
  });

  test('payloads are compared by value, down to lists, structs and absence', () => {
    const { bus } = setUp();
    let payload = { names: ['Ada', 'Bo'], leader: { level: 1 } };
    const changes = [
      {},
      { names: ['Ada', 'Bi'] },
      { names: ['Ad', 'aBi'] },
      { names: ['Ad'] },
      { leader: { level: 2 } },
      { bonus: 0 },
      { bonus: undefined },
    ];
    for (const change of changes) {
      payload = { ...payload, ...change };
      assert.equal(bus.emitChanged('party.changed', payload), true);
      assert.equal(bus.emitChanged('party.changed', structuredClone(payload)), false);
    }
  });

  test('a plain emit changes neither what emitChanged compares with nor latest', () => {
    const { bus } = setUp();
    bus.emitChanged('score.changed', { score: 1 });
    bus.emit('score.changed', { score: 2 });
    assert.deepEqual(bus.latest('score.changed'), { score: 1 });
    assert.equal(bus.emitChanged('score.changed', { score: 1 }), false);
  });

  test('perEntity keeps a last payload for each key, until that entity despawns', () => {
    const { world, bus } = setUp();
    const [knight, rogue] = [world.spawn(), world.spawn()];
    const send = (entityId, hp) => bus.emitChanged('health.changed', { entityId, hp }, perEntity);
    assert.deepEqual([send(knight, 5), send(rogue, 5), send(knight, 5)], [true, true, false]);
    assert.deepEqual(bus.latest('health.changed', knight), { entityId: knight, hp: 5 });

    world.despawn(knight);
    assert.equal(bus.latest('health.changed', knight), undefined);
    assert.deepEqual(bus.latest('health.changed', rogue), { entityId: rogue, hp: 5 });
  });

  test('latest is one deeply frozen object until the payload changes', () => {
    const { bus } = setUp();
    assert.equal(bus.latest('party.changed'), undefined);
    const party = { names: ['Ada'], leader: { level: 1 } };
    bus.emitChanged('party.changed', party);
    const first = bus.latest('party.changed');
    assert.deepEqual(first, party);
    assert.ok([first, first.names, first.leader].every(Object.isFrozen));

    bus.emitChanged('party.changed', party);
    assert.equal(bus.latest('party.changed'), first);
    bus.emitChanged('party.changed', { ...party, bonus: 1 });
    assert.deepEqual(bus.latest('party.changed'), { ...party, bonus: 1 });
  });

  test('a listener already sees its payload as latest, so echoing it ends there', () => {
    const { bus } = setUp();
    const seen = [];
    bus.on('score.changed', (payload) => {
      seen.push(bus.latest('score.changed'), bus.emitChanged('score.changed', payload));
    });
    bus.emitChanged('score.changed', { score: 4 });
    assert.deepEqual(seen, [{ score: 4 }, false]);
  });

  test('{ latest: true } starts a listener with the last payload, if there is one', () => {
    const { bus } = setUp();
    const [early, late] = [[], []];
    bus.on('score.changed', ({ score }) => early.push(score), { latest: true });
    bus.emitChanged('score.changed', { score: 1 });
    bus.on('score.changed', ({ score }) => late.push(score), { latest: true });
    assert.deepEqual({ early, late }, { early: [1], late: [1] });
    bus.emitChanged('score.changed', { score: 2 });
    assert.deepEqual({ early, late }, { early: [1, 2], late: [1, 2] });
  });

  test("{ latest: true } starts a keyed listener with its own key's payload", () => {
    const { world, bus } = setUp();
    const [knight, rogue] = [world.spawn(), world.spawn()];
    bus.emitChanged('health.changed', { entityId: knight, hp: 5 }, perEntity);
    bus.emitChanged('health.changed', { entityId: rogue, hp: 7 }, perEntity);
    const heard = [];
    bus.onForEntity('health.changed', knight, ({ hp }) => heard.push(hp), { latest: true });
    assert.deepEqual(heard, [5]);
  });
});
