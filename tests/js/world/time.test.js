import assert from 'node:assert/strict';
import { test } from 'node:test';
import { System } from 'tickwire';
import { assertError, assertFails } from '../support/assert-error.js';
import { collectErrors } from '../support/collect.js';
import { describeCores } from '../support/suites.js';

class Clock extends System {
  updates = [];

  constructor() {
    super({ name: 'clock' });
  }
  onUpdate(dt) {
    this.updates.push({ tick: this.world.tickCount, dt });
  }
}

await describeCores((createWorld) => {
  test('a tick is 1/60 s by default, and is counted as it begins', () => {
    const clock = new Clock();
    const world = createWorld({ systems: [clock] });
    assert.equal(world.tickCount, 0);
    world.tick();
    assert.equal(world.tickCount, 1);
    assert.equal(clock.updates[0].tick, 1);
    assert.equal(Math.fround(clock.updates[0].dt), Math.fround(1 / 60));
  });

  test('advance runs the ticks that are due, and carries the rest over as alpha', () => {
    const world = createWorld({ step: 0.5 });
    assert.deepEqual(world.advance(0.125), { ticks: 0, alpha: 0.25 });
    assert.deepEqual(world.advance(1.125), { ticks: 2, alpha: 0.5 });
    assert.deepEqual(world.advance(0.25), { ticks: 1, alpha: 0 });
    assert.equal(world.tickCount, 3);
  });

  test('advancing by one step always runs one tick', () => {
    const world = createWorld();
    const ticks = Array.from({ length: 1000 }, () => world.advance(1 / 60).ticks);
    assert.deepEqual(new Set(ticks), new Set([1]));
  });

  test('advance stops at its cap, and drops the time beyond it', () => {
    const world = createWorld({ step: 1 });
    assert.equal(world.advance(100).ticks, 8);
    assert.equal(world.advance(0).ticks, 0);
    assert.equal(createWorld({ step: 1, maxTicksPerAdvance: 3 }).advance(1e300).ticks, 3);
  });

  test('paused stops time for advance, and not for tick', () => {
    const world = createWorld({ step: 1 });
    world.advance(0.5);
    world.paused = true;
    assert.deepEqual(world.advance(5), { ticks: 0, alpha: 0.5 });
    world.tick();
    assert.deepEqual([world.paused, world.tickCount], [true, 1]);
    world.paused = false;
    assert.deepEqual(world.advance(0.5), { ticks: 1, alpha: 0 });
  });

  test('timeScale changes how many ticks run, and not their length', () => {
    const clock = new Clock();
    const world = createWorld({ step: 1, systems: [clock] });
    assert.equal(world.timeScale, 1);
    world.timeScale = 2;
    world.advance(1);
    assert.deepEqual(clock.updates, [
      { tick: 1, dt: 1 },
      { tick: 2, dt: 1 },
    ]);
  });

  test('time cannot be negative, infinite or NaN', () => {
    const world = createWorld({ step: 1 });
    for (const value of [-1, NaN, Infinity, undefined]) {
      assertFails(() => world.advance(value), 'INVALID_ARGUMENT');
      assertFails(() => (world.timeScale = value), 'INVALID_ARGUMENT');
    }
    assert.deepEqual(world.advance(1), { ticks: 1, alpha: 0 });
  });

  for (const method of ['tick', 'advance', 'dispose']) {
    test(`${method} is refused inside a listener or an update`, () => {
      const { errors, onError } = collectErrors();
      const call = () => world[method](1);
      const system = Object.assign(new System({ name: 'eager' }), { onUpdate: call });
      const world = createWorld({ systems: [system], onError });
      world.listen('button.pressed', call);
      world.emit('button.pressed');
      world.tick();

      assert.equal(errors.length, 2);
      for (const { error } of errors) assertError(error, 'REENTRANT_CALL');
      assert.equal(world.tickCount, 1);
    });
  }

  test('a listener may tick another world', () => {
    const [outer, inner] = [createWorld(), createWorld()];
    outer.listen('button.pressed', () => inner.tick());
    outer.emit('button.pressed');
    assert.deepEqual([outer.tickCount, inner.tickCount], [0, 1]);
  });
});
