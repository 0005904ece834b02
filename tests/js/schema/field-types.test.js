import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineSchema } from 'tickwire';
import { hear } from '../support/collect.js';
import { fieldTypes } from '../support/field-types.js';
import { describeCores } from '../support/suites.js';

const declareEverywhere = (fields) =>
  defineSchema({
    events: { 'value.sent': fields },
    components: { Held: fields },
    resources: { Shared: fields },
  });

await describeCores((createWorld) => {
  for (const [description, type, zero, values] of fieldTypes) {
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

  test('text of every short length keeps its value, wherever it stops being ASCII', () => {
    const world = createWorld({ schema: declareEverywhere({ value: 'string', after: 'string' }) });
    const heard = hear(world, 'value.sent');
    for (let length = 0; length <= 40; length++) {
      const plain = Array.from({ length }, (_, i) => String.fromCharCode((i * 37) % 128));
      const others = plain.flatMap((_, i) => ['\x80', '\u0141'].map((odd) => plain.with(i, odd)));
      for (const letters of [plain, ...others]) {
        const data = { value: letters.join(''), after: 'é' };
        world.emit('value.sent', data);
        assert.deepEqual(heard.pop(), data);
      }
    }
  });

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
