import assert from 'node:assert/strict';
import { mock, test } from 'node:test';
import { defineSchema } from 'tickwire';
import { assertError, assertFails } from '../support/assert-error.js';
import { collectErrors, hear } from '../support/collect.js';
import { describeCores } from '../support/suites.js';

const schema = defineSchema({
  events: { 'ball.pinged': {}, 'ball.ponged': {}, 'stair.climbed': { label: 'string' } },
});

const throwing = (error) => () => {
  throw error;
};

await describeCores((createWorld) => {
  test('a listener that throws goes to onError, and stops neither the others nor the emitter', () => {
    const { errors, onError } = collectErrors();
    const world = createWorld({ schema, onError });
    const error = new Error('broken');
    world.listen('ball.pinged', throwing(error));
    const heard = hear(world, 'ball.pinged');

    assert.equal(world.emit('ball.pinged'), true);
    assert.equal(heard.length, 1);
    assert.equal(errors.length, 1);
    assert.equal(errors[0].error, error);
    assert.equal(errors[0].event, 'ball.pinged');
    assert.equal(errors[0].system, undefined);
  });

  test('errors go to console.error by default', (t) => {
    const logged = t.mock.method(console, 'error', () => {});
    const world = createWorld({ schema, onError: undefined });
    const error = new Error('broken');
    world.listen('ball.pinged', throwing(error));
    world.emit('ball.pinged');
    assert.equal(logged.mock.callCount(), 1);
    assert.ok(logged.mock.calls[0].arguments.includes(error));
  });

  test('an onError that throws does not stop the other listeners', (t) => {
    t.mock.method(console, 'error', () => {});
    const world = createWorld({ schema, onError: throwing(new Error('worse')) });
    world.listen('ball.pinged', throwing(new Error('broken')));
    const heard = hear(world, 'ball.pinged');
    for (let i = 0; i < 200; i++) world.emit('ball.pinged');
    assert.equal(heard.length, 200);
  });

  test('a listener may throw 100,000 times without wearing the world out', () => {
    let reported = 0;
    let heard = 0;
    const world = createWorld({ schema, memory: 4 << 20, onError: () => reported++ });
    world.listen('stair.climbed', throwing(new Error('broken')));
    world.listen('stair.climbed', () => heard++);
    const label = 'x'.repeat(100);
    for (let i = 0; i < 100_000; i++) world.emit('stair.climbed', { label });
    assert.deepEqual({ reported, heard }, { reported: 100_000, heard: 100_000 });
  });

  test("a call that fails inside a listener throws there, as the listener's own error", () => {
    const { errors, onError } = collectErrors();
    const world = createWorld({ schema, onError });
    world.listen('ball.pinged', () => world.emit('stair.climbed', { label: 1 }));
    assert.equal(world.emit('ball.pinged'), true);
    assert.equal(errors.length, 1);
    assertError(errors[0].error, 'INVALID_VALUE', 'stair.climbed', 'label');
    assert.equal(errors[0].event, 'ball.pinged');
  });

  test('events nest 128 deep, and no deeper', () => {
    const world = createWorld({ schema });
    let left;
    world.listen('ball.pinged', () => --left > 0 && world.emit('ball.pinged'));
    left = 128;
    assert.equal(world.emit('ball.pinged'), true);
    assert.equal(left, 0);
    left = 129;
    assertFails(() => world.emit('ball.pinged'), 'DEPTH_EXCEEDED', 'ball.pinged');
    assert.equal(left, 1);
  });

  test('a cycle in which each listener emits twice is cut off, named, and survived', () => {
    const world = createWorld({ schema });
    const results = [];
    const twice = (name) => () => results.push(world.emit(name), world.emit(name));
    const stop = world.listen('ball.pinged', twice('ball.ponged'));
    world.listen('ball.ponged', twice('ball.pinged'));
    const pings = hear(world, 'ball.pinged');

    assertFails(() => world.emit('ball.pinged'), 'DEPTH_EXCEEDED', 'ball.pinged', 'ball.ponged');
    assert.equal(results.length, 2 * 128);
    assert.equal(results.filter((delivered) => !delivered).length, 128 + 1);
    assert.equal(pings.length, 64, 'each event that had begun reaches its other listeners');

    stop();
    assert.equal(world.emit('ball.ponged'), true);
    assert.equal(pings.length, 66);
  });

  test('an overflowed cascade can neither spawn nor despawn', () => {
    const world = createWorld({ schema });
    const survivor = world.spawn();
    const spawned = hear(world, 'entity.spawned');
    const attempt = mock.fn(() => [world.spawn(), world.despawn(survivor)]);
    world.listen('ball.pinged', () => world.emit('ball.pinged') || attempt());

    assertFails(() => world.emit('ball.pinged'), 'DEPTH_EXCEEDED');
    assert.deepEqual(
      attempt.mock.calls.map((call) => call.result),
      [[0, false]],
    );
    assert.deepEqual(spawned, []);
    assert.equal(world.isAlive(survivor), true);
  });

  test('a cycle begun by a tick or a spawn is thrown by that call', () => {
    const world = createWorld({ schema });
    world.listen('ball.pinged', () => world.emit('ball.pinged'));
    world.getEventBus().post('ball.pinged');
    assertFails(() => world.tick(), 'DEPTH_EXCEEDED', 'ball.pinged');

    world.listen('entity.spawned', () => world.spawn());
    assertFails(() => world.spawn(), 'DEPTH_EXCEEDED', 'entity.spawned');
  });
});
