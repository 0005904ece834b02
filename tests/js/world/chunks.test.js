import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineSchema } from 'tickwire';
import { describeCores } from '../support/suites.js';

const arrays = {
  i8: Int8Array,
  i16: Int16Array,
  i32: Int32Array,
  u8: Uint8Array,
  u16: Uint16Array,
  u32: Uint32Array,
  f32: Float32Array,
  f64: Float64Array,
  entity: Uint32Array,
};

const schema = defineSchema({
  components: {
    Position: { x: 'f32', y: 'f32' },
    Health: { hp: 'i32' },
    Frozen: {},
    Numbers: Object.fromEntries(Object.keys(arrays).map((type) => [type, type])),
  },
});

await describeCores((createWorld) => {
  function setUp(count) {
    const world = createWorld({ schema });
    const units = Array.from({ length: count }, (_, x) => world.spawn({ Position: { x } }));
    return { world, units, query: world.query({ required: ['Position'] }) };
  }

  test('chunks cover every match once, and writes to columns reach the components', () => {
    const { world, units, query } = setUp(5000);
    units.forEach((unit, i) => i % 3 === 0 && world.set(unit, 'Frozen', {}));
    query.chunks(({ count, entities, Position }) => {
      for (let i = 0; i < count; i++) Position.y[i] += Position.x[i] + entities[i];
    });
    assert.deepEqual(
      units.map((unit) => world.get(unit, 'Position')),
      units.map((unit, x) => ({ x, y: x + unit })),
    );
  });

  test('a bool is lent as 0 or 1, an enum as its index, and a string not at all', () => {
    const fields = { on: 'bool', kind: ['fire', 'ice'], name: 'string', bonus: 'i32?' };
    const world = createWorld({ schema: defineSchema({ components: { Trap: fields } }) });
    world.spawn({ Trap: { on: true, kind: 'ice' } });
    const seen = [];
    world.query({ required: ['Trap'] }).chunks(({ Trap }) => seen.push({ ...Trap }));
    assert.deepEqual(seen, [{ on: Uint8Array.of(1), kind: Uint32Array.of(1) }]);
  });

  test('each numeric field is lent as the typed array of its type, count long', () => {
    const world = createWorld({ schema });
    for (let i = 0; i < 3; i++) world.spawn({ Numbers: {} });
    const lent = {};
    world.query({ required: ['Numbers'] }).chunks(({ Numbers }) => {
      for (const type in arrays) lent[type] = Numbers[type].slice();
    });
    for (const type in arrays) assert.deepEqual(lent[type], new arrays[type](3));
  });

  test('a read-only loop sees the same values', () => {
    const { query } = setUp(3);
    const seen = [];
    query.chunks(({ Position }) => seen.push(...Position.x), { readOnly: true });
    assert.deepEqual(seen, [0, 1, 2]);
  });

  test('an anyOf component is lent only by the chunks that have it', () => {
    const world = createWorld({ schema });
    world.spawn({ Health: { hp: 5 } });
    world.spawn({ Position: { x: 7 } });
    const seen = new Set();
    world.query({ anyOf: ['Health', 'Position'] }).chunks(({ Health, Position }) => {
      seen.add(`${Health?.hp[0]} ${Position?.x[0]}`);
    });
    assert.deepEqual(seen, new Set(['5 undefined', 'undefined 7']));
  });

  test('an empty query lends nothing', () => {
    const { world, units, query } = setUp(1);
    world.despawn(units[0]);
    let calls = 0;
    query.chunks(() => calls++);
    assert.equal(calls, 0);
  });

  test('a despawn shows at once, and its row reads entity 0 while the others stay put', () => {
    const { world, units, query } = setUp(3);
    const seen = [];
    query.chunks(({ entities, Position }) => {
      world.despawn(units[0]);
      seen.push([...entities], Position.x[2], world.isAlive(units[0]), query.size);
    });
    assert.deepEqual(seen, [[0, units[1], units[2]], 2, false, 2]);
  });

  test('an entity that gains a component takes its values along, and vacates its row', () => {
    const { world, units, query } = setUp(2);
    const seen = [];
    query.chunks(({ entities, Position }) => {
      Position.y[0] = 5;
      world.set(units[0], 'Frozen', {});
      Position.y[0] = 6;
      seen.push([...entities], world.has(units[0], 'Frozen'));
    });
    assert.deepEqual(seen, [[0, units[1]], true]);
    assert.deepEqual(world.get(units[0], 'Position'), { x: 0, y: 5 });
  });

  test('an entity that gains a component before its chunk comes is still visited, once', () => {
    const { world, units, query } = setUp(2);
    world.set(units[1], 'Frozen', {});
    const visited = [];
    query.chunks(({ entities }) => {
      visited.push(...entities.filter((entity) => entity !== 0));
      for (const unit of units) world.set(unit, 'Health', {});
    });
    assert.deepEqual(visited.sort(), units);
  });

  test('columns stay valid while many entities spawn, and the new ones are not visited', () => {
    const { world, units, query } = setUp(2);
    let rows = 0;
    query.chunks(({ count, Position }) => {
      rows += count;
      for (let i = 0; i < 10_000; i++) world.spawn({ Position: { y: -1 } });
      Position.y[1] = 8;
      world.set(units[0], 'Position', { x: 4 });
      Position.y[0] = Position.x[0];
    });
    assert.equal(rows, 2);
    assert.equal(query.size, 10_002);
    assert.deepEqual(world.get(units[0], 'Position'), { x: 4, y: 4 });
    assert.deepEqual(world.get(units[1], 'Position'), { x: 1, y: 8 });
  });

  test('loops over one query nest', () => {
    const { world, units, query } = setUp(4);
    world.set(units[0], 'Frozen', {});
    const pairs = new Set();
    query.chunks((outer) => {
      query.chunks((inner) => {
        for (const a of outer.entities) for (const b of inner.entities) pairs.add(`${a} ${b}`);
      });
    });
    assert.equal(pairs.size, 16);
  });

  test('a callback that throws ends the loan, and the error reaches the caller', () => {
    const { world, units, query } = setUp(3);
    const error = new Error('broken');
    const despawnAndThrow = () => {
      world.despawn(units[0]);
      throw error;
    };
    assert.throws(() => query.chunks(despawnAndThrow), error);

    const rows = [];
    query.chunks(({ entities }) => rows.push(...entities));
    assert.deepEqual(rows.sort(), units.slice(1));
    assert.doesNotThrow(() => world.tick());
  });
});
