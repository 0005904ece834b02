import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inspect } from 'node:util';
import { defineSchema } from 'tickwire';
import { assertFails } from '../support/assert-error.js';
import { hear } from '../support/collect.js';
import { describeCores } from '../support/suites.js';

const cell = { x: 'i32', y: 'i32' };

const misfits = [
  ['bool', [0, 'true', null]],
  ['i8', [-129, 128]],
  ['i16', [-32769, 32768]],
  ['i32', [1.5, 2 ** 31, -(2 ** 31) - 1, NaN, Infinity, '1', 1n, true, null, Symbol('one')]],
  ['u8', [-1, 256]],
  ['u16', [-1, 65536]],
  ['u32', [-1, 2 ** 32]],
  ['f32', [NaN, '1', null]],
  ['f64', [NaN, '1', [1]]],
  ['entity', [-1, 0.5, 2 ** 32, {}]],
  ['string', [1, null, ['a'], '\uD800', 'a\uDC00b']],
  ['i32?', [null, 1.5]],
  [
    ['fire', 'ice'],
    ['water', 0, 'constructor'],
  ],
  ['f32[2]', [[1], [1, 2, 3], [1, NaN], 'ab', { length: 2 }]],
  ['i32[]', [1, '12', [1, 1.5], new Array(2), new Set([1])]],
  ['string[]', ['ab', ['a', 1]]],
  [cell, [null, 1, [1, 2], { x: 1, y: 1.5 }, { x: 1, y: 2, z: 3 }]],
  [[cell], [{ x: 1, y: 2 }, [null], [{ x: 1, y: 2, z: 3 }]]],
];

const schema = defineSchema({
  events: { 'unit.moved': { steps: 'i32', path: [cell] } },
  components: { Stats: { name: 'string', hp: 'i32' }, Frozen: {} },
  resources: { Score: { label: 'string', total: 'i32' } },
});

await describeCores((createWorld) => {
  for (const [type, values] of misfits) {
    test(`${inspect(type)} refuses what does not fit, naming the type and the field`, () => {
      const fields = { amount: type };
      const world = createWorld({
        schema: defineSchema({ events: { 'value.sent': fields }, components: { Held: fields } }),
      });
      const bus = world.getEventBus();
      const entity = world.spawn({ Held: {} });
      const heard = hear(world, '*');
      for (const amount of values) {
        for (const method of ['emit', 'emitChanged', 'emitImmediate', 'post']) {
          const send = () => bus[method]('value.sent', { amount });
          assertFails(send, 'INVALID_VALUE', 'value.sent', 'amount');
        }
        const expected = ['INVALID_VALUE', 'Held', 'amount'];
        assertFails(() => world.spawn({ Held: { amount } }), ...expected);
        assertFails(() => world.set(entity, 'Held', { amount }), ...expected);
        assertFails(() => world.setField(entity, 'Held', 'amount', amount), ...expected);
      }
      world.tick();
      assert.deepEqual(heard, []);
    });
  }

  test('a missing field is named', () => {
    const world = createWorld({ schema });
    const expected = ['INVALID_VALUE', 'unit.moved'];
    assertFails(() => world.emit('unit.moved', { path: [] }), ...expected, 'steps');
    assertFails(() => world.emit('unit.moved'), ...expected);
    assertFails(() => world.emit('unit.moved', { steps: 1, path: [{ x: 1 }] }), ...expected, 'y');
  });

  test('an unknown field is named', () => {
    const world = createWorld({ schema });
    const entity = world.spawn({ Stats: {} });
    const payload = { steps: 1, path: [], speed: 2 };
    assertFails(() => world.emit('unit.moved', payload), 'INVALID_VALUE', 'unit.moved', 'speed');
    assertFails(() => world.set(entity, 'Stats', { mp: 1 }), 'INVALID_VALUE', 'Stats', 'mp');
    assertFails(() => world.setResource('Score', { best: 1 }), 'INVALID_VALUE', 'Score', 'best');
  });

  test('a payload that is not an object is refused', () => {
    const world = createWorld({ schema });
    for (const payload of [5, 'steps', null, []]) {
      assertFails(() => world.emit('unit.moved', payload), 'INVALID_VALUE', 'unit.moved');
    }
  });

  test('a payload is checked even when nobody listens', () => {
    const world = createWorld({ schema });
    assertFails(() => world.emit('unit.moved', { steps: 1.5, path: [] }), 'INVALID_VALUE', 'steps');
  });

  test('a refused write changes none of the fields', () => {
    const world = createWorld({ schema });
    const entity = world.spawn({ Stats: { name: 'Ada', hp: 9 } });
    assertFails(() => world.set(entity, 'Stats', { name: 'Bo', hp: 0.5 }), 'INVALID_VALUE', 'hp');
    assertFails(() => world.setResource('Score', { label: 'a', total: NaN }), 'INVALID_VALUE');
    assert.deepEqual(world.get(entity, 'Stats'), { name: 'Ada', hp: 9 });
    assert.deepEqual(world.resource('Score'), { label: '', total: 0 });
  });

  test('a refused spawn makes no entity', () => {
    const world = createWorld({ schema });
    const spawned = hear(world, 'entity.spawned');
    assertFails(() => world.spawn({ Frozen: {}, Stats: { hp: 0.5 } }), 'INVALID_VALUE', 'hp');
    assert.deepEqual(spawned, []);
    assert.equal(world.query({ required: ['Frozen'] }).size, 0);
  });

  test('a getter that emits does not corrupt the payload being read', () => {
    const world = createWorld({ schema });
    const heard = hear(world, 'unit.moved');
    const inner = { steps: 2, path: [{ x: 7, y: 8 }] };
    let emitted = false;
    world.emit('unit.moved', {
      steps: 1,
      get path() {
        if (!emitted) emitted = world.emit('unit.moved', inner);
        return [{ x: 3, y: 4 }];
      },
    });
    assert.deepEqual(heard, [inner, { steps: 1, path: [{ x: 3, y: 4 }] }]);
  });

  test('a name of another kind is refused', () => {
    const world = createWorld({ schema });
    const entity = world.spawn();
    assertFails(() => world.emit('Stats', {}), 'WRONG_KIND', 'Stats');
    assertFails(() => world.set(entity, 'Score', {}), 'WRONG_KIND', 'Score');
    assertFails(() => world.resource('Stats'), 'WRONG_KIND', 'Stats');
    assertFails(() => world.query({ required: ['unit.moved'] }), 'WRONG_KIND', 'unit.moved');
  });

  test('a misspelt component or resource is refused, with the nearest name', () => {
    const world = createWorld({ schema });
    assertFails(() => world.spawn({ Stat: {} }), 'UNKNOWN_NAME', 'Stat', 'Stats');
    assertFails(() => world.query({ required: ['Frozn'] }), 'UNKNOWN_NAME', 'Frozn', 'Frozen');
    assertFails(() => world.resource('Scor'), 'UNKNOWN_NAME', 'Score');
  });

  test('a listener must be a function, and a name a string', () => {
    const world = createWorld({ schema });
    assertFails(() => world.listen('unit.moved'), 'INVALID_ARGUMENT');
    assertFails(() => world.listen(undefined, () => {}), 'INVALID_ARGUMENT');
    assertFails(() => world.emit(undefined), 'INVALID_ARGUMENT');
  });

  test('a bad option is named', () => {
    const options = { step: -1, seed: 0.5, maxTicksPerAdvance: -1, memory: NaN, onError: 'log' };
    for (const [name, value] of Object.entries(options)) {
      assertFails(() => createWorld({ [name]: value }), 'INVALID_ARGUMENT', name);
    }
  });
});
