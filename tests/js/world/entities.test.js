import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineSchema } from 'tickwire';
import { assertFails } from '../support/assert-error.js';
import { hear } from '../support/collect.js';
import { describeCores } from '../support/suites.js';

const schema = defineSchema({ components: { Health: { hp: 'i32' } } });

await describeCores((createWorld) => {
  test('an entity is a number other than 0, alive from spawn to despawn', () => {
    const world = createWorld({ schema });
    const entity = world.spawn();
    assert.ok(Number.isInteger(entity) && entity > 0);
    assert.equal(world.isAlive(entity), true);
    assert.equal(world.despawn(entity), true);
    assert.equal(world.isAlive(entity), false);
    assert.equal(world.despawn(entity), false);
    assert.equal(world.isAlive(0), false);
  });

  test('a number that was never a handle names no entity', () => {
    const world = createWorld({ schema });
    const entity = world.spawn({ Health: { hp: 1 } });
    for (const other of [entity + 1, 2 ** 32 - 1]) {
      assert.equal(world.isAlive(other), false);
      assert.equal(world.despawn(other), false);
    }
    for (const other of [entity + 0.5, entity + 2 ** 32, String(entity), undefined]) {
      assertFails(() => world.set(other, 'Health', { hp: 2 }), 'INVALID_ARGUMENT');
    }
    assert.deepEqual(world.get(entity, 'Health'), { hp: 1 });
  });

  test('a handle is never given out twice', () => {
    const world = createWorld({ schema });
    const handles = new Set();
    for (let i = 0; i < 70_000; i++) {
      const entity = world.spawn();
      handles.add(entity);
      world.despawn(entity);
    }
    assert.equal(handles.size, 70_000);
  });

  test('a stale handle reads as nothing, and cannot be written', () => {
    const world = createWorld({ schema });
    const stale = world.spawn({ Health: { hp: 1 } });
    world.despawn(stale);
    const later = world.spawn({ Health: { hp: 2 } });

    assert.equal(world.get(stale, 'Health'), undefined);
    assert.equal(world.has(stale, 'Health'), false);
    assert.equal(world.remove(stale, 'Health'), false);
    assertFails(() => world.set(stale, 'Health', { hp: 3 }), 'STALE_ENTITY', String(stale));
    assertFails(() => world.setField(stale, 'Health', 'hp', 3), 'STALE_ENTITY', String(stale));
    assert.deepEqual(world.get(later, 'Health'), { hp: 2 });
  });

  test('entity.spawned comes once the components are in place', () => {
    const world = createWorld({ schema });
    const seen = [];
    world.listen('entity.spawned', ({ entityId }) => {
      seen.push([entityId, world.get(entityId, 'Health')]);
    });
    const entity = world.spawn({ Health: { hp: 9 } });
    assert.deepEqual(seen, [[entity, { hp: 9 }]]);
  });

  test('an entity lives until the listeners of its entity.despawned finish', () => {
    const world = createWorld({ schema });
    const entity = world.spawn({ Health: { hp: 9 } });
    const seen = [];
    world.listen('entity.despawned', ({ entityId }) => {
      seen.push([world.despawn(entityId), world.isAlive(entityId), world.get(entityId, 'Health')]);
    });
    world.despawn(entity);
    assert.deepEqual(seen, [[false, true, { hp: 9 }]]);
    assert.equal(world.isAlive(entity), false);
  });

  test('a listener may despawn the entity being spawned', () => {
    const world = createWorld({ schema });
    world.listen('entity.spawned', ({ entityId }) => world.despawn(entityId));
    const despawned = hear(world, 'entity.despawned');
    const entityId = world.spawn({ Health: {} });
    assert.deepEqual(despawned, [{ entityId }]);
    assert.equal(world.isAlive(entityId), false);
  });

  test('only the world emits built-in events', () => {
    const bus = createWorld({ schema }).getEventBus();
    for (const name of ['entity.spawned', 'entity.despawned']) {
      for (const method of ['emit', 'emitChanged', 'emitImmediate', 'post']) {
        assertFails(() => bus[method](name, { entityId: 1 }), 'BUILT_IN_EVENT', name);
      }
    }
  });
});
