import assert from 'node:assert/strict';
import { test } from 'node:test';
import { byReference, defineSchema } from 'tickwire';
import { assertFails } from '../support/assert-error.js';
import { hear } from '../support/collect.js';
import { describeCores } from '../support/suites.js';

const schema = defineSchema({
  events: { 'score.changed': { score: 'i32' }, 'score.shown': byReference() },
});

await describeCores((createWorld) => {
  test('an undeclared event carries any value by reference, with no schema at all', () => {
    const world = createWorld();
    const heard = hear(world, 'menu.opened');
    const values = [{ nested: {} }, new Map(), () => {}, 'text', NaN, null, undefined];
    for (const value of values) world.emit('menu.opened', value);
    assert.equal(heard.length, values.length);
    values.forEach((value, i) => assert.equal(heard[i], value));
  });

  test('each of several nested undeclared events keeps its own value', () => {
    const world = createWorld();
    world.listen('menu.opened', (level) => level < 3 && world.emit('menu.opened', level + 1));
    const heard = hear(world, 'menu.opened');
    world.emit('menu.opened', 1);
    assert.deepEqual(heard, [3, 2, 1]);
  });

  test('a pattern hears a name first used after it subscribed', () => {
    const world = createWorld();
    const heard = hear(world, 'menu.*');
    world.emit('menu.opened', 1);
    world.emit('map.opened', 2);
    assert.deepEqual(heard, [{ type: 'menu.opened', data: 1 }]);
  });

  test("an undeclared event is routed by its value's entityId", () => {
    const world = createWorld();
    const heard = [];
    for (const key of [7, '7']) world.onForEntity('card.played', key, () => heard.push(key));
    for (const value of [{ entityId: '7' }, { entityId: 8 }, null, { entityId: 7 }]) {
      world.emit('card.played', value);
    }
    assert.deepEqual(heard, ['7', 7]);
  });

  test('an undeclared event can be posted', () => {
    const world = createWorld();
    const heard = hear(world, 'menu.opened');
    const value = new Map();
    world.getEventBus().post('menu.opened', value);
    world.tick();
    assert.equal(heard.length, 1);
    assert.equal(heard[0], value);
  });

  test('emitChanged compares plain data by value, even after the emitter changes it', () => {
    const bus = createWorld().getEventBus();
    const menu = { items: ['play'] };
    assert.equal(bus.emitChanged('menu.changed', menu), true);
    assert.equal(bus.emitChanged('menu.changed', { items: ['play'] }), false);
    menu.items.push('quit');
    assert.equal(bus.emitChanged('menu.changed', menu), true);
    assert.deepEqual(bus.latest('menu.changed'), { items: ['play', 'quit'] });
  });

  test('emitChanged always sends a value that it cannot compare', () => {
    const bus = createWorld().getEventBus();
    const cyclic = {};
    cyclic.self = cyclic;
    for (const value of [new Map(), { callback() {} }, cyclic]) {
      assert.equal(bus.emitChanged('menu.changed', value), true);
      assert.equal(bus.emitChanged('menu.changed', value), true);
    }
  });

  for (const name of ['constructor', '__proto__', 'then']) {
    test(`an undeclared event may be named ${name}`, () => {
      const world = createWorld();
      const heard = hear(world, name);
      world.emit(name, 1);
      assert.deepEqual(heard, [1]);
    });
  }

  test("an undeclared name with a declared one's prefix warns once, and still works", (t) => {
    const warn = t.mock.method(console, 'warn', () => {});
    const world = createWorld({ schema });
    const heard = hear(world, 'score.chnaged');
    world.emit('score.chnaged', 1);
    world.emit('menu.opened');
    world.emit('score.shown');

    assert.deepEqual(heard, [1]);
    assert.equal(warn.mock.callCount(), 1);
    assert.match(warn.mock.calls[0].arguments[0], /score\.chnaged.*score\.changed/s);
  });

  test('strict refuses undeclared names, suggesting the nearest', () => {
    const world = createWorld({ schema, strict: true });
    const expected = ['UNKNOWN_NAME', 'score.chnaged', 'score.changed'];
    assertFails(() => world.emit('score.chnaged', { score: 1 }), ...expected);
    assertFails(() => world.listen('score.chnaged', () => {}), ...expected);
    assertFails(() => world.getEventBus().post('menu.opened'), 'UNKNOWN_NAME', 'menu.opened');
  });

  test('strict accepts patterns and the by-reference events that the schema lists', () => {
    const world = createWorld({ schema, strict: true });
    const heard = hear(world, 'score.*');
    const element = new Map();
    world.emit('score.shown', element);
    assert.equal(heard[0].data, element);
  });
});
