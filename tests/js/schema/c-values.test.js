import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertFails } from '../support/assert-error.js';
import { hear } from '../support/collect.js';
import { bridge, describeBuilds } from '../support/suites.js';

const sample = {
  flag: true,
  tiny: -128,
  precise: 0.1,
  small: -32768,
  whole: -(2 ** 31),
  byte: 255,
  word: 65535,
  wide: 2 ** 32 - 1,
  real: 1.5,
  target: 42,
  text: 'héllo',
  element: 'ice',
  cell: { x: -3, y: 0.25 },
  vector: [1, 2, 3.5],
  numbers: [10, -20, 30],
  words: ['one', 'two'],
  cells: [
    { x: 1, y: 0.5 },
    { x: 2, y: 0.75 },
  ],
  bonus: 7,
  colour: [1, 2, 3],
  extras: [],
};

const strings = {
  'no bytes': '',
  '17 bytes': 'seventeen bytes!!',
  '10,000 bytes': '0123456789'.repeat(1000),
  '10,000 bytes of emoji': '🎲'.repeat(2500),
  'emoji among other text': 'a é € 👩‍🚀 z',
  'a leading BOM': '\uFEFFtext',
  'a leading BOM, 10,000 bytes long': '\uFEFF'.padEnd(9998, 'x'),
  'a leading NUL': '\0text',
  'NULs inside and at the end': 'a\0b\0',
};

await describeBuilds(bridge, (createWorld) => {
  test('C reads every field type as JS wrote it', () => {
    const world = createWorld();
    const notes = hear(world, 'c.noted');
    world.emit('sample.describe', { sample });
    assert.deepEqual(
      notes.map(({ text }) => text),
      [
        '1 -128 0.1 -32768 -2147483648 255 65535 4294967295 1.5 42',
        'héllo ice=1 (-3, 0.25) 3.5',
        '3:-20 2:two 2:0.75',
        '1:7 0 1:3 1:0',
      ],
    );
  });

  test('JS reads every field type as C wrote it, with zero or absence for the rest', () => {
    const world = createWorld();
    const heard = hear(world, 'sample.sent');
    world.emit('sample.make');
    const zeros = { precise: 0, small: 0, whole: 0, byte: 0, word: 0, real: 0, target: 0 };
    const empty = { flag: false, text: '', cell: { x: 0, y: 0 }, numbers: [] };
    const written = {
      tiny: -7,
      wide: 4_000_000_000,
      element: 'storm',
      vector: [1, 2, 3],
      words: ['north', ''],
      cells: [
        { x: 1, y: 1.5 },
        { x: -2, y: 2.5 },
      ],
      bonus: 0,
      colour: [9, 8, 7],
    };
    assert.deepEqual(heard, [{ sample: { ...zeros, ...empty, ...written } }]);
  });

  test('a payload goes through C and back unchanged', () => {
    const world = createWorld();
    const heard = hear(world, 'sample.sent');
    const payload = { sample: { ...sample, title: '', extras: [-1, 1] } };
    world.emit('sample.echoRequest', payload);
    assert.deepEqual(heard, [payload]);
  });

  test("a payload for C's events is checked as any other", () => {
    const world = createWorld();
    const heard = hear(world, '*');
    const misfits = { tiny: 128, real: NaN, element: 'mud', vector: [1], text: undefined, size: 1 };
    for (const [field, value] of Object.entries(misfits)) {
      const send = () =>
        world.emit('sample.echoRequest', { sample: { ...sample, [field]: value } });
      assertFails(send, 'INVALID_VALUE', 'sample.echoRequest', field);
    }
    assertFails(() => world.emit('score.changed', { score: 1.5 }), 'INVALID_VALUE', 'score');
    assertFails(() => world.emit('score.changed', { score: 1, best: 2 }), 'INVALID_VALUE', 'best');
    assert.deepEqual(heard, []);
  });

  for (const [description, text] of Object.entries(strings)) {
    test(`a string with ${description} crosses both ways unchanged`, () => {
      const world = createWorld();
      const heard = hear(world, 'text.echoed');
      world.emit('text.echo', { text });
      assert.deepEqual(heard, [{ text, bytes: [...Buffer.from(text)] }]);
    });
  }

  test('C may name an event constructor, and fields constructor and then', () => {
    const world = createWorld();
    const heard = hear(world, 'awkward.then');
    world.emit('constructor', { constructor: 1, then: 2 });
    assert.deepEqual(heard, [{ constructor: 2, then: 1 }]);
    assertFails(() => world.emit('constructor', { then: 2 }), 'INVALID_VALUE', 'constructor');
  });

  test('what a JS listener does to its payload does not reach C', () => {
    const world = createWorld();
    const heard = hear(world, 'nest.left');
    world.listen('nest.reachedJs', (payload) => Reflect.set(payload, 'label', 'changed'));
    world.emit('nest.reachedC', { level: 1, label: 'original' });
    assert.deepEqual(heard, [{ level: 1, label: 'original' }]);
  });

  test('components and resources are the same state in both languages', () => {
    const world = createWorld();
    const Label = { text: 'Ada 🎲', marks: [1, 2] };
    const entityId = world.spawn({ Label });
    const spawned = hear(world, 'entity.spawned');
    world.emit('label.copy', { entityId });
    world.despawn(entityId);
    assert.deepEqual(world.get(spawned[0].entityId, 'Label'), Label);

    world.setResource('Score', { total: 10 });
    world.emit('score.add', { points: 5 });
    world.emit('score.add');
    assert.deepEqual(world.resource('Score'), { total: 16 });
  });

  test('emitChanged remembers one last payload for both languages', () => {
    const bus = createWorld().getEventBus();
    bus.emit('score.add', { points: 5 });
    assert.deepEqual(bus.latest('score.changed'), { score: 5 });
    assert.equal(bus.emitChanged('score.changed', { score: 5 }), false);
    bus.emit('score.add');
    assert.deepEqual(bus.latest('score.changed'), { score: 6 });
  });

  test('both languages draw from one random sequence, and each world has its own C statics', () => {
    const [mixed, plain] = [createWorld({ seed: 3 }), createWorld({ seed: 3 })];
    const rolls = hear(mixed, 'dice.rolled');
    const expected = [1, 2].map(() => plain.random.int(1, 1_000_000));
    plain.emit('dice.roll');
    assert.equal(mixed.random.int(1, 1_000_000), expected[0]);
    mixed.emit('dice.roll');
    assert.deepEqual(rolls, [{ value: expected[1], rollsSoFar: 1 }]);
  });
});
