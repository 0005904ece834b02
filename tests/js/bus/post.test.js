import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineSchema, System } from 'tickwire';
import { assertFails } from '../support/assert-error.js';
import { hear } from '../support/collect.js';
import { describeCores } from '../support/suites.js';

const schema = defineSchema({ events: { 'bell.rang': { label: 'string' } } });

await describeCores((createWorld) => {
  function setUp() {
    const world = createWorld({ schema });
    const rings = [];
    world.listen('bell.rang', ({ label }) => rings.push(`${label} at ${world.tickCount}`));
    const post = (label, options) => world.getEventBus().post('bell.rang', { label }, options);
    return { world, rings, post };
  }

  test('a posted event goes out at the start of the next tick, before any system', () => {
    const { world, rings, post } = setUp();
    class Early extends System {
      onUpdate() {
        rings.push('update');
      }
    }
    world.addSystem(new Early({ name: 'early', stage: 'first' }));
    post('a');
    assert.deepEqual(rings, []);
    world.tick();
    assert.deepEqual(rings, ['a at 1', 'update']);
  });

  test('delay counts ticks after the next, and events due together keep their order', () => {
    const { world, rings, post } = setUp();
    post('a', { delay: 2 });
    post('b');
    post('c', { delay: 2 });
    world.tick();
    post('d', { delay: 1 });
    post('e', { delay: 0 });
    for (let i = 0; i < 4; i++) world.tick();
    assert.deepEqual(rings, ['b at 1', 'e at 2', 'a at 3', 'c at 3', 'd at 3']);
  });

  test("an event posted by a posted event's listener waits for the tick after", () => {
    const { world, rings, post } = setUp();
    world.listen('bell.rang', () => post('echo'));
    post('a');
    world.tick();
    world.tick();
    assert.deepEqual(rings, ['a at 1', 'echo at 2']);
  });

  test('post copies a declared payload', () => {
    const world = createWorld({ schema });
    const heard = hear(world, 'bell.rang');
    const payload = { label: 'before' };
    world.getEventBus().post('bell.rang', payload);
    payload.label = 'after';
    world.tick();
    assert.deepEqual(heard, [{ label: 'before' }]);
  });

  test('a delay must be a whole number of ticks', () => {
    const { post } = setUp();
    for (const delay of [-1, 0.5, NaN, '1']) {
      assertFails(() => post('a', { delay }), 'INVALID_ARGUMENT', 'delay');
    }
  });
});
