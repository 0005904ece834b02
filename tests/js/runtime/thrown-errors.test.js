import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorld, System } from 'tickwire';
import { assertFails } from '../support/assert-error.js';

const failWith = (message) => () => {
  throw new Error(message);
};

test("with onError 'throw', the outermost call throws the first error, once it has finished", () => {
  const world = createWorld({ onError: 'throw' });
  const heard = [];
  world.listen('inner', failWith('first'));
  world.listen('outer', () => heard.push(world.emit('inner')));
  world.listen('outer', failWith('second'));
  world.listen('outer', () => heard.push('last'));
  assert.throws(() => world.emit('outer'), { message: 'first' });
  assert.deepEqual([heard, world.emit('other')], [[true, 'last'], true]);
});

test('so do ticks, spawns and disposing', () => {
  const world = createWorld({ onError: 'throw' });
  const hooks = { onUpdate: failWith('update'), onShutdown: failWith('shutdown') };
  world.addSystem(Object.assign(new System({ name: 'faulty' }), hooks));
  world.listen('entity.spawned', failWith('spawn'));
  assert.throws(() => world.tick(), { message: 'update' });
  assert.throws(() => world.advance(1 / 30), { message: 'update' });
  assert.throws(() => world.spawn(), { message: 'spawn' });
  assert.equal(world.tickCount, 3);
  assert.throws(() => world.dispose(), { message: 'shutdown' });
  assertFails(() => world.tick(), 'DISPOSED');
});

test('any other word is refused', () => {
  assertFails(() => createWorld({ onError: 'ignore' }), 'INVALID_ARGUMENT', "'throw'");
});
