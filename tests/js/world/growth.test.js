// What must stay right when memory follows the live state, and a call costs only what it changes.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { createWorld, defineSchema, System } from 'tickwire';
import { GenerativeSimulation, RegenerativeSimulation } from 'tickwire/sim';
import { assertError, assertFails } from '../support/assert-error.js';
import { collectErrors, hear } from '../support/collect.js';

const range = (length) => Array.from({ length }, (_, i) => i);
const TAGS = range(16).map((i) => `Tag${i}`);

const schema = defineSchema({
  events: {
    'note.written': { text: 'string' },
    'note.signed': { $extends: 'note.written', by: 'u8[]' },
    'bell.rung': { n: 'f64' },
  },
  requests: { 'turn.take': {} },
  components: {
    Unit: { id: 'i32' },
    Map: { n: 'i32', tiles: 'u8[]', title: 'string?' },
    ...Object.fromEntries(TAGS.map((tag, i) => [tag, i % 2 ? { value: 'i32' } : {}])),
  },
  resources: { Level: { n: 'i32', tiles: 'u8[]', title: 'string?' } },
});

const makeWorld = (options) => createWorld({ schema, memory: 4 << 20, ...options });

describe('tags that churn', () => {
  function setUp() {
    const world = makeWorld();
    const units = range(100).map((id) => world.spawn({ Unit: { id } }));
    const toggle = () => {
      const [unit, tag] = [units[world.random.int(0, 99)], TAGS[world.random.int(0, 15)]];
      if (!world.remove(unit, tag)) world.set(unit, tag);
    };
    return { world, units, toggle };
  }

  test('queries, their chunks and the hash stay right', () => {
    const { world, units, toggle } = setUp();
    const query = world.query({ required: ['Unit', 'Tag0'], excluded: ['Tag2'], anyOf: TAGS });
    for (let round = 0; round < 200; round++) {
      range(250).forEach(toggle);
      const wanted = units.filter((unit) => world.has(unit, 'Tag0') && !world.has(unit, 'Tag2'));
      const seen = [];
      query.chunks((chunk) =>
        chunk.entities.forEach((unit, row) => {
          assert.equal(chunk.Unit.id[row], units.indexOf(unit));
          for (const tag of TAGS) assert.equal(chunk[tag] !== undefined, world.has(unit, tag));
          seen.push(unit);
        }),
      );
      assert.deepEqual([...query], seen);
      assert.deepEqual(new Set(seen), new Set(wanted));
    }
    const copy = makeWorld();
    copy.restore(world.snapshot());
    assert.deepEqual([copy.hash(), copy.snapshot()], [world.hash(), world.snapshot()]);
  });

  test('a preview puts every entity back, in its order', () => {
    const { world, toggle } = setUp();
    world.handle('turn.take', { apply: () => range(100).forEach(toggle) });
    const game = new GenerativeSimulation(world);
    for (let round = 0; round < 200; round++) {
      const before = world.snapshot();
      game.preview('turn.take');
      assert.deepEqual(world.snapshot(), before);
      game.input('turn.take');
    }
  });

  test('a rewind brings back the tables that have been freed since', () => {
    const { world, toggle } = setUp();
    const query = world.query({ required: ['Tag3'] });
    range(500).forEach(toggle);
    const checkpoint = world.checkpoint();
    const play = () => {
      range(10_000).forEach(toggle);
      return [world.hash(), [...query]];
    };
    const first = play();
    world.rewind(checkpoint);
    assert.deepEqual(play(), first);
  });
});

describe('a write of some fields', () => {
  const targets = {
    resource: (world) => [
      (value) => world.setResource('Level', value),
      () => world.resource('Level'),
    ],
    component(world) {
      const entity = world.spawn();
      return [(value) => world.set(entity, 'Map', value), () => world.get(entity, 'Map')];
    },
  };

  for (const [kind, targetIn] of Object.entries(targets)) {
    test(`needs no room for a copy of the others, in a ${kind}`, () => {
      const world = makeWorld();
      const [write, read] = targetIn(world);
      write({ tiles: new Uint8Array(900_000).fill(7) });
      const ballast = { Map: { title: 'x'.repeat(100_000) } };
      const spawned = [];
      assertFails(
        () => range(99).forEach(() => spawned.push(world.spawn(ballast))),
        'OUT_OF_MEMORY',
      );
      world.despawn(spawned[0]);
      write({ n: 1 });
      write({ title: 'cave' });
      const { n, tiles, title } = read();
      assert.deepEqual([n, tiles.length, tiles.at(-1), title], [1, 900_000, 7, 'cave']);
    });

    test(`is undone by a preview and replayed from a log, in a ${kind}`, () => {
      const world = makeWorld();
      const [write, read] = targetIn(world);
      write({ n: 1, tiles: [1, 2], title: 'cave' });
      world.handle('turn.take', { apply: () => write({ n: 2, title: undefined }) });
      const game = new GenerativeSimulation(world);
      const view = new RegenerativeSimulation(makeWorld(), world.snapshot());
      game.preview('turn.take');
      assert.deepEqual(read(), { n: 1, tiles: [1, 2], title: 'cave' });
      view.replay(game.input('turn.take').log);
      assert.deepEqual(read(), { n: 2, tiles: [1, 2] });
      assert.equal(view.world.hash(), world.hash());
    });
  }
});

describe('a listener to one key of an undeclared name', () => {
  const owners = {
    'outside code': (world) => world.getEventBus(),
    'a system'(world) {
      world.addSystem(new System({ name: 'watcher' }));
      return world.getSystem('watcher').eventBus;
    },
  };

  for (const [owner, busOf] of Object.entries(owners)) {
    test(`ends with its entity, and lasts if its key is none, for ${owner}`, () => {
      const world = makeWorld();
      const bus = busOf(world);
      const [entity, heard] = [world.spawn(), []];
      const keys = [entity, entity + 1, `${entity}`];
      for (const key of keys) bus.onForEntity('poked', key, () => heard.push(key));
      world.despawn(entity);
      world.despawn(world.spawn());
      for (const entityId of keys) bus.emit('poked', { entityId });
      assert.deepEqual(heard, keys.slice(1));
    });

    test(`outlasts a despawn that is only previewed, for ${owner}`, () => {
      const world = makeWorld();
      const [bus, entity] = [busOf(world), world.spawn()];
      bus.onForEntity('poked', entity, () => {});
      world.handle('turn.take', { apply: () => world.despawn(entity) });
      const game = new GenerativeSimulation(world);
      game.preview('turn.take');
      assert.equal(bus.listenerCount('poked'), 1);
      game.input('turn.take');
      assert.equal(bus.listenerCount('poked'), 0);
    });

    test(`ends when a restore takes its entity away, for ${owner}`, () => {
      const world = makeWorld();
      const [bus, empty] = [busOf(world), world.snapshot()];
      bus.onForEntity('poked', world.spawn(), () => {});
      world.restore(empty);
      assert.equal(bus.listenerCount('poked'), 0);
    });
  }
});

describe('sendColumns sends every row or none, as the rows outgrow the memory', () => {
  const batches = {
    'note.written': (size) => ({ text: Array(size).fill('x'.repeat(2000)) }),
    'note.signed': (size) => ({
      text: Array(size).fill('x'.repeat(1000)),
      by: Array(size).fill(new Uint8Array(1000)),
    }),
    'bell.rung': (size) => ({ n: new Float64Array(size * 200) }),
  };
  const audiences = {
    'two readers': () => {},
    'readers and a handler': (world, name) => world.handle(name, { apply() {} }),
    'readers and a handler that may edit': (world, name) => world.handle(name, { raised() {} }),
  };

  for (const [name, batchOf] of Object.entries(batches)) {
    for (const [audience, join] of Object.entries(audiences)) {
      test(`${name}, to ${audience}`, () => {
        const outcomes = new Set();
        for (let size = 10; size <= 80; size++) {
          const { errors, onError } = collectErrors();
          const world = makeWorld({ memory: 1.25 * 2 ** 20, onError });
          const readers = [world.reader(name), world.reader(name, { lossless: true })];
          const heard = hear(world, name);
          join(world, name);
          const columns = batchOf(size);
          let wanted = Object.values(columns)[0].length;
          try {
            world.writer(name).sendColumns(columns);
          } catch (error) {
            assertError(error, 'OUT_OF_MEMORY');
            wanted = 0;
          }
          const counts = [heard, ...readers.map((reader) => reader.read())].map((a) => a.length);
          assert.deepEqual([counts, errors], [[wanted, wanted, wanted], []]);
          outcomes.add(wanted > 0);
        }
        assert.equal(outcomes.size, 2);
      });
    }
  }
});

describe('1,000 systems', () => {
  const names = range(1000).map((i) => `system ${i}`);
  const some = (...list) => list.filter(Boolean);
  const layouts = {
    'with no constraints': [() => ({}), names],
    'each after the last': [(i) => ({ after: some(names[i - 1]) }), names],
    'each before the last': [(i) => ({ before: some(names[i - 1]) }), names.toReversed()],
    'each after the next': [(i) => ({ after: some(names[i + 1]) }), names.toReversed()],
    'each between the first two': [
      (i) => (i > 1 ? { after: [names[0]], before: [names[1]] } : {}),
      [names[0], ...names.slice(2), names[1]],
    ],
  };

  function setUp(constraintsOf) {
    const ran = [];
    const systems = names.map((name, i) =>
      Object.assign(new System({ name, ...constraintsOf(i) }), { onUpdate: () => ran.push(name) }),
    );
    return { world: makeWorld({ systems }), ran };
  }

  for (const [layout, [constraintsOf, order]] of Object.entries(layouts)) {
    test(`run in order, ${layout}`, () => {
      const { world, ran } = setUp(constraintsOf);
      world.tick();
      assert.deepEqual(ran, order);
    });
  }

  test('one that would close a cycle is refused until the chain is broken', () => {
    const { world, ran } = setUp(layouts['each after the last'][0]);
    const closer = new System({ name: 'closer', after: [names[999]], before: [names[0]] });
    assertFails(() => world.addSystem(closer), 'INVALID_SCHEDULE');
    world.removeSystem(names[500]);
    world.addSystem(closer);
    world.tick();
    assert.deepEqual(ran, [...names.slice(501), ...names.slice(0, 500)]);
    const missing = new System({ name: names[500], after: [names[499]] });
    assertFails(() => world.addSystem(missing), 'INVALID_SCHEDULE');
  });
});
