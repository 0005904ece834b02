import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineSchema } from 'tickwire';
import { hear } from './support/collect.js';
import { describeCores } from './support/suites.js';

const cell = { x: 'i8', y: 'f64' };

// A description, a field's type, the value it starts at, and values it must keep exactly.
const types = [
  ['bool', 'bool', false, [true, false]],
  ['i8', 'i8', 0, [-128, 127]],
  ['i16', 'i16', 0, [-32768, 32767]],
  ['i32', 'i32', 0, [-(2 ** 31), 2 ** 31 - 1]],
  ['u8', 'u8', 0, [255, 0]],
  ['u16', 'u16', 0, [65535, 0]],
  ['u32', 'u32', 0, [2 ** 32 - 1, 0]],
  ['f32', 'f32', 0, [-1.5, 2 ** 100, -0, Infinity]],
  ['f64', 'f64', 0, [0.1, Number.MAX_VALUE, Number.MIN_VALUE, -Infinity]],
  ['entity', 'entity', 0, [2 ** 32 - 1, 0]],
  ['string', 'string', '', ['héllo 🎲', '', '\uFEFFa\0b', 'x'.repeat(100_000)]],
  ['enum', ['fire', 'ice'], 'fire', ['ice', 'fire']],
  ['fixed array', 'f32[3]', [0, 0, 0], [[1, -2, 0.5]]],
  ['fixed array of strings', 'string[2]', ['', ''], [['a', 'bc']]],
  ['list', 'i32[]', [], [[1, -2], [], Array.from({ length: 20_000 }, (_, i) => i)]],
  ['list of bools', 'bool[]', [], [[true, false, true]]],
  ['list of strings', 'string[]', [], [['a', '', '🎲'], []]],
  ['struct', cell, { x: 0, y: 0 }, [{ x: -1, y: 0.1 }]],
  ['nested struct', { at: cell }, { at: { x: 0, y: 0 } }, [{ at: { x: 1, y: 2 } }]],
  [
    'list of structs',
    [cell],
    [],
    [
      [
        { x: 1, y: 0.5 },
        { x: 2, y: 0.25 },
      ],
      [],
    ],
  ],
];

const declareEverywhere = (fields) =>
  defineSchema({
    events: { 'value.sent': fields },
    components: { Held: fields },
    resources: { Shared: fields },
  });

await describeCores((createWorld) => {
  for (const [description, type, zero, values] of types) {
    test(`${description} keeps its value in events, components and resources`, () => {
      const world = createWorld({
        schema: declareEverywhere({ before: 'u8', value: type, after: 'u8' }),
      });
      const heard = hear(world, 'value.sent');
      const entity = world.spawn();
      for (const value of values) {
        const data = { before: 1, value, after: 2 };
        world.emit('value.sent', data);
        world.getEventBus().post('value.sent', data);
        world.tick();
        world.set(entity, 'Held', data);
        world.setResource('Shared', data);

        assert.deepEqual(heard.splice(0), [data, data]);
        assert.deepEqual(world.get(entity, 'Held'), data);
        assert.deepEqual(world.getField(entity, 'Held', 'value'), value);
        assert.deepEqual(world.resource('Shared'), data);
      }
    });

    test(`${description} starts at zero`, () => {
      const world = createWorld({ schema: declareEverywhere({ value: type }) });
      assert.deepEqual(world.get(world.spawn({ Held: {} }), 'Held'), { value: zero });
      assert.deepEqual(world.resource('Shared'), { value: zero });
    });

    test(`an optional ${description} tells absent from zero`, () => {
      const fields = typeof type === 'string' ? { value: `${type}?` } : { 'value?': type };
      const world = createWorld({ schema: declareEverywhere(fields) });
      const heard = hear(world, 'value.sent');
      const payloads = [{ value: values[0] }, {}, { value: zero }];
      for (const payload of payloads) world.emit('value.sent', payload);

      assert.deepEqual(heard, payloads);
      assert.deepEqual(
        payloads.map((Held) => world.get(world.spawn({ Held }), 'Held')),
        payloads,
      );
    });
  }

  test('an f32 is rounded as C rounds it', () => {
    const world = createWorld({ schema: declareEverywhere({ value: 'f32' }) });
    const heard = hear(world, 'value.sent');
    world.emit('value.sent', { value: 0.1 });
    assert.deepEqual(heard, [{ value: Math.fround(0.1) }]);
  });

  test('undefined stands for an absent optional field', () => {
    const world = createWorld({ schema: declareEverywhere({ value: 'i32?' }) });
    const heard = hear(world, 'value.sent');
    world.emit('value.sent', { value: undefined });
    assert.deepEqual(heard, [{}]);
  });

  test('a typed array may be given for an array or a list', () => {
    const world = createWorld({ schema: declareEverywhere({ at: 'f32[2]', ids: 'u8[]' }) });
    const heard = hear(world, 'value.sent');
    world.emit('value.sent', { at: Float32Array.of(1, 2), ids: Uint8Array.of(3) });
    assert.deepEqual(heard, [{ at: [1, 2], ids: [3] }]);
  });

  test('an event with no fields needs no payload', () => {
    const world = createWorld({ schema: declareEverywhere({}) });
    const heard = hear(world, 'value.sent');
    world.emit('value.sent');
    world.emit('value.sent', {});
    assert.deepEqual(heard, [{}, {}]);
  });
});
