import assert from 'node:assert/strict';
import { mock, test } from 'node:test';
import { defineSchema } from 'tickwire';
import { assertFails } from '../support/assert-error.js';
import { describeCores } from '../support/suites.js';

const schema = defineSchema({
  events: {
    'unit.moved': { entityId: 'entity' },
    'card.played': { entityId: 'i32' },
    'peer.joined': { entityId: 'u32' },
    'room.entered': { $route: 'room', room: 'string', entityId: 'entity' },
    'room.stormed': { $extends: 'room.entered' },
    'game.ended': {},
  },
});

await describeCores((createWorld) => {
  /** For each key, subscribes and emits once. Returns [key subscribed, key heard] for each call. */
  function route(world, name, keys, payloadOf) {
    const calls = [];
    for (const key of keys) world.onForEntity(name, key, (payload) => calls.push([key, payload]));
    for (const key of keys) world.emit(name, payloadOf(key));
    assert.deepEqual(
      calls,
      keys.map((key) => [key, payloadOf(key)]),
    );
  }

  test('a keyed listener hears only its own entity', () => {
    const world = createWorld({ schema });
    const units = Array.from({ length: 1000 }, () => world.spawn());
    route(world, 'unit.moved', units, (entityId) => ({ entityId }));
  });

  test('a key may be any integer of its type', () => {
    const world = createWorld({ schema });
    route(world, 'card.played', [0, -1, 2 ** 31 - 1, -(2 ** 31)], (entityId) => ({ entityId }));
    route(world, 'peer.joined', [0, 2 ** 31, 2 ** 32 - 1], (entityId) => ({ entityId }));
  });

  test('$route names another field, which may be a string', () => {
    const rooms = ['', 'hall', 'hall\0', 'Hall', '🏰', '__proto__'];
    route(createWorld({ schema }), 'room.entered', rooms, (room) => ({ room, entityId: 0 }));
  });

  test('a subtype inherits the routing of its base', () => {
    route(createWorld({ schema }), 'room.stormed', ['a', 'b'], (room) => ({ room, entityId: 0 }));
  });

  test('a subscription to an entity lasts through its entity.despawned, and then ends', () => {
    const world = createWorld({ schema });
    const unit = world.spawn();
    const order = [];
    world.onForEntity('unit.moved', unit, () => order.push('moved'));
    world.onForEntity('entity.despawned', unit, () => {
      order.push('despawned');
      world.emit('unit.moved', { entityId: unit });
    });
    world.despawn(unit);
    world.emit('unit.moved', { entityId: unit });

    assert.deepEqual(order, ['despawned', 'moved']);
    assert.equal(world.getEventBus().listenerCount(), 0);
  });

  test('an integer key outlives the entity with the same number', () => {
    const world = createWorld({ schema });
    const entityId = world.spawn();
    const listener = mock.fn();
    world.onForEntity('peer.joined', entityId, listener);
    world.despawn(entityId);
    world.emit('peer.joined', { entityId });
    assert.equal(listener.mock.callCount(), 1);
  });

  test('a subscription to a dead entity is inert', () => {
    const world = createWorld({ schema });
    const entityId = world.spawn();
    world.despawn(entityId);
    const listener = mock.fn();
    const stop = world.onForEntity('unit.moved', entityId, listener);
    world.emit('unit.moved', { entityId });

    assert.equal(listener.mock.callCount(), 0);
    assert.equal(world.getEventBus().listenerCount(), 0);
    assert.doesNotThrow(stop);
  });

  test('a key of the wrong type, or for an event with no routing key, is refused', () => {
    const world = createWorld({ schema });
    for (const [name, key] of [
      ['unit.moved', 'knight'],
      ['unit.moved', undefined],
      ['card.played', 1.5],
      ['room.entered', 1],
      ['game.ended', 1],
    ]) {
      assertFails(() => world.onForEntity(name, key, () => {}), 'INVALID_ARGUMENT', name);
    }
  });
});
