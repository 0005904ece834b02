import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineSchema, System } from 'tickwire';
import { assertFails } from '../support/assert-error.js';
import { describeCores } from '../support/suites.js';

const schema = defineSchema({
  events: {
    'unit.hit': { entityId: 'entity', amount: 'i32' },
    'unit.burnt': { $extends: 'unit.hit' },
    'turn.ended': {},
  },
  components: { Shield: {} },
});

await describeCores((createWorld) => {
  function start() {
    const world = createWorld({ schema, onError: assert.fail });
    const calls = [];
    const note = (name, label, options, phase = 'raised') =>
      world.handle(name, { [phase]: () => calls.push(label) }, options);
    const callsOf = (name, entityId) => (
      world.emit(name, { entityId, amount: 1 }),
      calls.splice(0)
    );
    return { world, calls, note, callsOf, knight: world.spawn(), troll: world.spawn() };
  }

  test('a lower order runs first, and ties go by subscription, across keys and bases', () => {
    const { note, callsOf, knight, troll } = start();
    note('unit.hit', 'late', { order: 2 ** 31 - 1 });
    note('unit.hit', 'keyed', { key: knight });
    note('unit.burnt', 'burnt');
    note('unit.hit', 'plain');
    note('unit.burnt', 'early', { order: -(2 ** 31), key: knight });
    assert.deepEqual(callsOf('unit.burnt', knight), ['early', 'keyed', 'burnt', 'plain', 'late']);
    assert.deepEqual(callsOf('unit.hit', troll), ['plain', 'late']);
  });

  test('preventing stops the handlers of a later order', () => {
    const { world, note, callsOf, knight } = start();
    note('unit.hit', 'late', { order: 1 });
    world.handle('unit.hit', { raised: (event) => event.prevent() }, { key: knight });
    assert.deepEqual(callsOf('unit.hit', knight), []);
  });

  test("a key's own apply takes the place of the type's, until its entity despawns", () => {
    const { world, note, callsOf, knight, troll } = start();
    note('unit.hit', 'all', {}, 'apply');
    note('unit.hit', 'own', { key: knight }, 'apply');
    assertFails(
      () => note('unit.hit', 'twice', { key: knight }, 'apply'),
      'INVALID_ARGUMENT',
      'apply',
    );
    assert.deepEqual([callsOf('unit.hit', knight), callsOf('unit.hit', troll)], [['own'], ['all']]);
    world.despawn(knight);
    assert.deepEqual(callsOf('unit.hit', knight), ['all']);
  });

  test('what an entity owns ends with it, and comes back with it in a rewind', () => {
    const { world, calls, note, callsOf, knight, troll } = start();
    const system = new System({ name: 'rules' });
    world.addSystem(system);
    note('unit.hit', 'handler', { owner: knight });
    system.listen('unit.hit', () => calls.push('rule'), { owner: knight });
    world.onForEntity('unit.hit', troll, () => calls.push('observer'), { owner: knight });
    world.listen('unit.*', () => calls.push('pattern'), { owner: knight });
    const saved = world.checkpoint();
    world.despawn(knight);
    assert.deepEqual([callsOf('unit.hit', troll), world.getEventBus().listenerCount()], [[], 0]);
    world.rewind(saved);
    assert.deepEqual(callsOf('unit.hit', troll), ['handler', 'rule', 'observer', 'pattern']);
  });

  test('what onEntityAdded gives its entity ends as that leaves the query', () => {
    const { world, calls, callsOf, knight } = start();
    const shields = new System({ name: 'shields', query: { required: ['Shield'] } });
    shields.onEntityAdded = (owner) =>
      shields.handle('unit.hit', { raised: () => calls.push(owner) }, { owner });
    world.addSystem(shields);
    for (let i = 0; i < 3; i++) {
      world.set(knight, 'Shield');
      assert.deepEqual(callsOf('unit.hit', knight), [knight]);
      world.remove(knight, 'Shield');
      assert.deepEqual(callsOf('unit.hit', knight), []);
    }
  });

  test('a dead owner, a bad order or a bad key is refused by name', () => {
    const { world, note, callsOf, knight, troll } = start();
    world.despawn(knight);
    assertFails(
      () => note('unit.hit', 'x', { owner: knight }),
      'STALE_ENTITY',
      `${knight}`,
      'owner',
    );
    assertFails(
      () => world.listen('unit.hit', assert.fail, { owner: knight }),
      'STALE_ENTITY',
      'owner',
    );
    assertFails(() => note('unit.hit', 'x', { owner: 0 }), 'INVALID_ARGUMENT', 'owner');
    assertFails(() => note('unit.hit', 'x', { order: 0.5 }), 'INVALID_ARGUMENT', 'order');
    assertFails(() => note('turn.ended', 'x', { key: troll }), 'INVALID_ARGUMENT', 'routing key');
    assert.deepEqual(callsOf('unit.hit', troll), []);
  });
});
