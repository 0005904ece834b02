import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineSchema } from 'tickwire';
import { assertFails } from '../support/assert-error.js';
import { hear } from '../support/collect.js';
import { describeCores } from '../support/suites.js';

const numbered = (count, entry) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => entry(i)));

test('constants follow the names of events and requests', () => {
  const { constants } = defineSchema({
    events: { 'score.changed': {}, 'score.highScoreBeaten': {}, 'powerUp.taken': {} },
    requests: { 'score.add': {}, 'score.resetRequest': {} },
  });
  assert.deepEqual(
    { ...constants.ScoreEvents },
    { CHANGED: 'score.changed', HIGH_SCORE_BEATEN: 'score.highScoreBeaten' },
  );
  assert.deepEqual({ ...constants.PowerUpEvents }, { TAKEN: 'powerUp.taken' });
  assert.deepEqual(
    { ...constants.ScoreInputEvents },
    { ADD: 'score.add', RESET: 'score.resetRequest' },
  );
});

test('two names for one constant are refused', () => {
  const requests = { 'score.reset': {}, 'score.resetRequest': {} };
  assertFails(() => defineSchema({ requests }), 'INVALID_SCHEMA', 'score.resetRequest', 'RESET');
});

await describeCores((createWorld) => {
  const worldOf = (definition) => createWorld({ schema: defineSchema(definition) });

  const malformed = {
    'an unknown field type': [{ events: { 'a.b': { size: 'i64' } } }, 'a.b', 'size', 'i64'],
    'an array of no length': [{ events: { 'a.b': { size: 'i32[0]' } } }, 'size'],
    'an enum with no values': [{ events: { 'a.b': { kind: [] } } }, 'kind'],
    'an enum with a repeated value': [{ events: { 'a.b': { kind: ['ice', 'ice'] } } }, 'ice'],
    'a field declared twice': [{ events: { 'a.b': { size: 'i32', 'size?': 'i32' } } }, 'size'],
    'an unknown section': [{ component: { Health: {} } }, 'component'],
    'a name with a wildcard': [{ events: { 'a.*': {} } }, 'a.*'],
    'an empty name': [{ events: { '': {} } }],
    'one name of two kinds': [{ components: { Score: {} }, resources: { Score: {} } }, 'Score'],
    'the name of a built-in event': [{ events: { 'entity.spawned': {} } }, 'entity.spawned'],
    'an unknown base': [{ events: { 'a.b': { $extends: 'a.c' } } }, 'a.b', 'a.c'],
    'a cycle of bases': [
      { events: { 'a.b': { $extends: 'a.c' }, 'a.c': { $extends: 'a.b' } } },
      'a.b',
    ],
    'a subtype that repeats a field': [
      { events: { 'a.b': { size: 'i32' }, 'a.c': { $extends: 'a.b', size: 'i32' } } },
      'a.c',
      'size',
    ],
    'a route to no field': [{ events: { 'a.b': { $route: 'room' } } }, 'a.b', 'room'],
    'a route to a float': [{ events: { 'a.b': { $route: 'size', size: 'f32' } } }, 'a.b', 'size'],
    'a component named as a part of a chunk': [{ components: { count: {} } }, 'count'],
    'a field named __proto__': [{ events: { 'a.b': { ['__proto__']: 'i32' } } }, '__proto__'],
  };
  for (const [description, [definition, ...mentions]] of Object.entries(malformed)) {
    test(`${description} is refused`, () => {
      assertFails(() => worldOf(definition), 'INVALID_SCHEMA', ...mentions);
    });
  }

  test('a subtype has the fields of its bases, wherever they are declared', () => {
    const world = worldOf({
      events: {
        'unit.burned': { $extends: 'unit.damaged', turns: 'u8' },
        'unit.damaged': { $extends: 'unit.affected', amount: 'f64' },
        'unit.affected': { source: 'string' },
      },
    });
    const heard = ['unit.affected', 'unit.damaged', 'unit.burned'].map((name) => hear(world, name));
    const payload = { source: 'lava', amount: 2.5, turns: 3 };
    world.emit('unit.burned', payload);

    assert.deepEqual(heard, [[payload], [payload], [payload]]);
    assertFails(
      () => world.emit('unit.burned', { amount: 1, turns: 1 }),
      'INVALID_VALUE',
      'source',
    );
  });

  test('a listener for a subtype hears neither its base nor a sibling', () => {
    const world = worldOf({
      events: { 'a.base': {}, 'a.left': { $extends: 'a.base' }, 'a.right': { $extends: 'a.base' } },
    });
    const heard = hear(world, 'a.left');
    world.emit('a.base');
    world.emit('a.right');
    assert.deepEqual(heard, []);
  });

  test('one schema serves many worlds, which share nothing', () => {
    const schema = defineSchema({ events: { 'a.b': {} }, resources: { Score: { total: 'i32' } } });
    const [first, second] = [createWorld({ schema }), createWorld({ schema })];
    const heard = hear(second, 'a.b');
    first.emit('a.b');
    first.setResource('Score', { total: 5 });
    assert.deepEqual(heard, []);
    assert.deepEqual(second.resource('Score'), { total: 0 });
  });

  for (const name of ['constructor', 'then', 'toString']) {
    test(`an event, a component and a field may be named ${name}`, () => {
      const events = worldOf({ events: { [name]: { [name]: 'i32' } } });
      const heard = hear(events, name);
      events.emit(name, { [name]: 4 });
      assert.deepEqual(heard, [{ [name]: 4 }]);
      assertFails(() => events.emit(name, {}), 'INVALID_VALUE', name);

      const state = worldOf({ components: { [name]: { [name]: 'i32' } } });
      const entity = state.spawn({ [name]: {} });
      assert.deepEqual(state.get(entity, name), { [name]: 0 });
      state.query({ required: [name] }).chunks((chunk) => chunk[name][name].fill(6));
      assert.equal(state.getField(entity, name, name), 6);
    });

    test(`an optional field named ${name} is absent when left out`, () => {
      const world = worldOf({ events: { 'a.b': { [name]: 'i32?' } } });
      const heard = hear(world, 'a.b');
      world.emit('a.b', {});
      assert.deepEqual(heard, [{}]);
    });
  }

  test('an event may be named __proto__', () => {
    const world = worldOf({ events: { ['__proto__']: { size: 'i32' } } });
    const heard = hear(world, '__proto__');
    world.emit('__proto__', { size: 4 });
    assert.deepEqual(heard, [{ size: 4 }]);
    assertFails(() => world.emit('__proto__', {}), 'INVALID_VALUE', 'size');
  });

  test('a payload with its own __proto__ is refused', () => {
    const world = worldOf({ events: { 'a.b': { size: 'i32' } } });
    const payload = JSON.parse('{ "size": 1, "__proto__": { "size": 2 } }');
    assertFails(() => world.emit('a.b', payload), 'INVALID_VALUE', '__proto__');
  });

  const nest = (levels) => (levels === 0 ? 'i32' : { inner: nest(levels - 1) });
  const limits = {
    components: [256, (n) => ({ components: numbered(n, (i) => [`C${i}`, {}]) })],
    'fields in a type': [1024, (n) => ({ events: { 'a.b': numbered(n, (i) => [`f${i}`, 'u8']) } })],
    'values in an enum': [
      1024,
      (n) => ({ events: { 'a.b': { choice: Array.from({ length: n }, (_, i) => `v${i}`) } } }),
    ],
    'bytes in a name': [255, (n) => ({ events: { ['a.'.padEnd(n, 'b')]: {} } })],
    'bytes in a type': [65536, (n) => ({ events: { 'a.b': { bytes: `u8[${n}]` } } })],
    'levels of $extends': [
      8,
      (n) => ({ events: numbered(n, (i) => [`a.e${i}`, i ? { $extends: `a.e${i - 1}` } : {}]) }),
    ],
    'levels of structs': [8, (n) => ({ events: { 'a.b': { outer: nest(n) } } })],
  };
  for (const [what, [limit, definitionOf]] of Object.entries(limits)) {
    test(`the limit on ${what} is ${limit}`, () => {
      assert.doesNotThrow(() => worldOf(definitionOf(limit)));
      assertFails(() => worldOf(definitionOf(limit + 1)), 'LIMIT_EXCEEDED');
    });
  }
});
