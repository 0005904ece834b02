import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineSchema } from 'tickwire';
import { assertFails } from '../support/assert-error.js';
import { hear } from '../support/collect.js';
import { describeCores } from '../support/suites.js';

const schema = defineSchema({
  events: {
    'unit.affected': { entityId: 'entity' },
    'unit.damaged': { $extends: 'unit.affected', amount: 'i32' },
    'spell.landed': { $extends: 'unit.affected' },
    'units.counted': {},
    'unit.path.found': { cells: [{ x: 'i32' }], label: 'string' },
  },
});

await describeCores((createWorld) => {
  test('an emit has finished, with all that it caused, when it returns true', () => {
    const world = createWorld({ schema });
    const order = [];
    world.listen('unit.affected', () => {
      order.push('first begins');
      world.emit('units.counted');
      order.push('first ends');
    });
    world.listen('unit.affected', () => order.push('second'));
    world.listen('units.counted', () => order.push('nested'));

    assert.equal(world.emit('unit.affected', { entityId: 0 }), true);
    assert.deepEqual(order, ['first begins', 'nested', 'first ends', 'second']);
  });

  test('an emit that nobody hears returns true, whatever listeners return', () => {
    const world = createWorld({ schema });
    assert.equal(world.emit('units.counted'), true);
    world.listen('units.counted', () => false);
    assert.equal(world.emit('units.counted'), true);
  });

  test('names and bases come first, then keys, then patterns, each in order of subscription', () => {
    const world = createWorld({ schema });
    const unit = world.spawn();
    const order = [];
    const say = (label) => () => order.push(label);
    world.listen('unit.*', say('pattern 1'));
    world.onForEntity('unit.affected', unit, say('key 1'));
    world.listen('unit.affected', say('name 1'));
    world.listen('*', say('pattern 2'));
    world.onForEntity('unit.damaged', unit, say('key 2'));
    world.listen('unit.damaged', say('name 2'));
    world.listen('unit.*', say('pattern 3'));
    world.onForEntity('unit.affected', unit, say('key 3'));
    world.listen('unit.affected', say('name 3'));

    world.emit('unit.damaged', { entityId: unit, amount: 1 });
    assert.deepEqual(
      order,
      ['name', 'key', 'pattern'].flatMap((group) => [1, 2, 3].map((n) => `${group} ${n}`)),
    );
  });

  test('a pattern matches the concrete name by whole parts, and receives type and data', () => {
    const world = createWorld({ schema });
    const heard = hear(world, 'unit.*');
    const paths = hear(world, 'unit.path.*');
    world.emit('spell.landed', { entityId: 0 });
    world.emit('units.counted');
    world.emit('unit.damaged', { entityId: 0, amount: 2 });
    world.emit('unit.path.found', { cells: [], label: '' });

    const found = { type: 'unit.path.found', data: { cells: [], label: '' } };
    assert.deepEqual(heard, [{ type: 'unit.damaged', data: { entityId: 0, amount: 2 } }, found]);
    assert.deepEqual(paths, [found]);
  });

  test('* hears built-in and undeclared events too', () => {
    const world = createWorld({ schema });
    const heard = hear(world, '*');
    const entityId = world.spawn();
    world.emit('menu.opened', 'audio');
    assert.deepEqual(heard, [
      { type: 'entity.spawned', data: { entityId } },
      { type: 'menu.opened', data: 'audio' },
    ]);
  });

  test('a wildcard anywhere but at the end is refused, as is emitting a pattern', () => {
    const world = createWorld({ schema });
    assertFails(() => world.listen('*.damaged', () => {}), 'INVALID_ARGUMENT', '*.damaged');
    assertFails(() => world.emit('unit.*'), 'INVALID_ARGUMENT', 'unit.*');
  });

  test('a listener may keep its payload', () => {
    const world = createWorld({ schema });
    const heard = hear(world, 'unit.path.found');
    const payloads = [1, 2, 3].map((x) => ({ cells: [{ x }], label: `path ${x}` }));
    for (const payload of payloads) world.emit('unit.path.found', payload);
    assert.deepEqual(heard, payloads);
  });

  test("a listener's payload is not the emitter's object", () => {
    const world = createWorld({ schema });
    const heard = hear(world, 'unit.path.found');
    const payload = { cells: [{ x: 1 }], label: 'a' };
    world.emit('unit.path.found', payload);
    payload.cells[0].x = 2;
    assert.deepEqual(heard, [{ cells: [{ x: 1 }], label: 'a' }]);
  });

  test('a payload is intact after a nested emit of the same event', () => {
    const world = createWorld({ schema });
    const outer = { cells: [{ x: 1 }], label: 'outer' };
    const inner = { cells: [{ x: 2 }, { x: 3 }], label: 'inner, and longer' };
    world.getEventBus().once('unit.path.found', () => world.emit('unit.path.found', inner));
    const heard = hear(world, 'unit.path.found');
    world.emit('unit.path.found', outer);
    assert.deepEqual(heard, [inner, outer]);
  });

  test('emitImmediate delivers as emit does', () => {
    const world = createWorld({ schema });
    const heard = hear(world, 'unit.affected');
    assert.equal(world.getEventBus().emitImmediate('unit.affected', { entityId: 3 }), true);
    assert.deepEqual(heard, [{ entityId: 3 }]);
  });
});
