import assert from 'node:assert/strict';
import { mock, test } from 'node:test';
import { System } from 'tickwire';
import { assertError, assertFails } from '../support/assert-error.js';
import { collectErrors, hear } from '../support/collect.js';
import { bridge, describeBuilds } from '../support/suites.js';

await describeBuilds(bridge, (createWorld) => {
  test('tw_raise reaches onError with its event and system, and the other listeners run', () => {
    const { errors, onError } = collectErrors();
    const world = createWorld({ onError });
    const heard = hear(world, 'fault.cause');
    assert.equal(world.emit('fault.cause', { fault: 'raise' }), true);

    assert.deepEqual([errors.length, heard.length], [1, 1]);
    assertError(errors[0].error, 'CALLBACK_FAILED', 'out of mana');
    assert.deepEqual([errors[0].event, errors[0].system], ['fault.cause', 'saboteur']);
  });

  test('a failed call made by C goes to onError, and is not thrown at JS', () => {
    const { errors, onError } = collectErrors();
    const world = createWorld({ onError });
    const notes = hear(world, 'c.noted');
    assert.equal(world.emit('fault.cause', { fault: 'staleEntity' }), true);

    assert.deepEqual(notes, [{ text: 'tw_set returned false' }]);
    assert.equal(errors.length, 1);
    assertError(errors[0].error, 'STALE_ENTITY');
    assert.equal(errors[0].system, 'saboteur');
  });

  test('C carries on after a JS listener throws, 100,000 times over', () => {
    let reported = 0;
    let finished = 0;
    const world = createWorld({ memory: 4 << 20, onError: () => reported++ });
    const error = new Error('broken');
    world.listen('nest.reachedJs', () => {
      throw error;
    });
    world.listen('nest.left', () => finished++);
    for (let level = 0; level < 100_000; level++)
      world.emit('nest.reachedC', { level, label: 'x' });
    assert.deepEqual({ reported, finished }, { reported: 100_000, finished: 100_000 });
  });

  test('a trap ends the world: no other listener runs, and every later call is refused', () => {
    const world = createWorld();
    const heard = hear(world, 'fault.cause');
    const stop = world.listen('c.noted', () => {});
    assertFails(() => world.emit('fault.cause', { fault: 'trap' }), 'TRAPPED', 'saboteur');

    assert.deepEqual(heard, []);
    assertFails(() => world.tick(), 'TRAPPED');
    assertFails(() => world.spawn(), 'TRAPPED');
    assertFails(() => world.emit('score.add'), 'TRAPPED');
    assertFails(() => world.resource('Score'), 'TRAPPED');
    assert.doesNotThrow(stop);
  });

  test('a trap in an update names system and tick, and no hook runs after it', () => {
    const hooks = { onUpdate: mock.fn(), onShutdown: mock.fn() };
    const world = createWorld({ systems: [Object.assign(new System({ name: 'later' }), hooks)] });
    for (let i = 0; i < 41; i++) world.tick();
    world.emit('fault.cause', { fault: 'trapInUpdate' });
    assertFails(() => world.tick(), 'TRAPPED', 'saboteur', '42');
    world.dispose();
    assert.deepEqual([hooks.onUpdate.mock.callCount(), hooks.onShutdown.mock.callCount()], [41, 0]);
  });

  test('a JS listener that catches a trap cannot make the C around it carry on', (t) => {
    const printed = t.mock.method(console, 'log', () => {});
    const world = createWorld();
    let caught;
    world.listen('fault.relayed', () => {
      try {
        world.emit('fault.cause', { fault: 'trap' });
      } catch (error) {
        caught = error;
      }
    });
    const heard = hear(world, '*');
    assertFails(() => world.emit('fault.cause', { fault: 'relay' }), 'TRAPPED', 'saboteur');

    assertError(caught, 'TRAPPED');
    assert.deepEqual(heard, []);
    assert.equal(printed.mock.callCount(), 0);
  });

  test("overflowing C's stack is a trap", () => {
    const world = createWorld();
    assertFails(() => world.emit('fault.cause', { fault: 'overflowStack' }), 'TRAPPED', 'saboteur');
  });

  test('other worlds outlive a trap, even one whose listener set it off', () => {
    const { errors, onError } = collectErrors();
    const [doomed, survivor] = [createWorld(), createWorld({ onError })];
    survivor.listen('score.changed', () => doomed.emit('fault.cause', { fault: 'trap' }));
    for (const world of [survivor, createWorld()]) {
      world.emit('score.add');
      world.tick();
      assert.deepEqual(world.resource('Score'), { total: 1 });
    }
    assert.equal(errors.length, 1);
    assertError(errors[0].error, 'TRAPPED');
  });
});
