import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineSchema } from 'tickwire';
import { assertFails } from '../support/assert-error.js';
import { range, schema } from '../support/readers.js';
import { describeCores } from '../support/suites.js';

await describeCores((createWorld) => {
  test('columns reads each number, bool and enum as a typed array', () => {
    const world = createWorld({ schema });
    const reader = world.reader('shot.fired');
    world.emit('shot.fired', { by: 2 ** 32 - 1, power: 255, x: 0.1, hit: true, kind: 'ice' });
    world.emit('shot.fired', { by: 1, power: 0, x: -2, hit: false, kind: 'fire' });
    assert.deepEqual(reader.columns(), {
      count: 2,
      by: Uint32Array.of(2 ** 32 - 1, 1),
      power: Uint8Array.of(255, 0),
      x: Float32Array.of(0.1, -2),
      hit: Uint8Array.of(1, 0),
      kind: Uint32Array.of(1, 0),
    });
    assert.deepEqual([reader.read(), reader.columns().x], [[], new Float32Array()]);
  });

  test('strings, arrays and optional fields have no column', () => {
    const world = createWorld({ schema });
    const [paths, ends] = [world.reader('path.found'), world.reader('game.ended')];
    for (const n of [-1, 2]) {
      world.emit('path.found', { n, label: 'a', from: [0, 0], cells: [], by: 1 });
      world.emit('game.ended');
    }
    assert.deepEqual(paths.columns(), { count: 2, n: Int16Array.of(-1, 2) });
    assert.deepEqual(ends.columns(), { count: 2 });
  });

  test('the columns of a base take in its subtypes, in order', () => {
    const world = createWorld({ schema });
    const reader = world.reader('unit.affected');
    world.emit('unit.affected', { n: 1 });
    world.emit('unit.damaged', { n: 2, amount: 9 });
    world.emit('unit.damaged', { n: 3, amount: 9 });
    world.emit('unit.renamed', { n: 4, names: ['Ada'] });
    assert.deepEqual(reader.columns(), { count: 4, n: Int32Array.of(1, 2, 3, 4) });
  });

  test('columns follow batches that grow and shrink', () => {
    const world = createWorld({ schema });
    const reader = world.reader('bell.rung');
    [0, 3, 3, 50_000, 1, 0, 300].forEach((count, first) => {
      const n = Int32Array.from(range(count, first));
      world.writer('bell.rung').sendColumns({ n });
      assert.deepEqual(reader.columns(), { count, n });
    });
  });

  test('a long batch of many runs gives the columns that reading it would', () => {
    const world = createWorld({
      schema: defineSchema({
        events: {
          base: { a: 'i8', b: 'u16', c: 'f64', d: 'i32' },
          sub: { $extends: 'base', e: 'f32' },
        },
      }),
    });
    const [asColumns, asObjects] = [world.reader('base'), world.reader('base')];
    for (const i of range(3000)) {
      const data = { a: (i % 200) - 100, b: i, c: i / 3, d: -1 - i };
      if (i % 701 < 3) world.emit('sub', { ...data, e: 1 });
      else world.emit('base', data);
    }
    const [columns, events] = [asColumns.columns(), asObjects.read()];
    assert.equal(columns.count, 3000);
    for (const name of 'abcd')
      assert.deepEqual(
        [...columns[name]],
        events.map((each) => each[name]),
      );
  });

  test('columns outlast emits and ticks, and writing to them changes no event', () => {
    const world = createWorld({ schema });
    const reader = world.reader('bell.rung', { mode: 'lastTick' });
    world.emit('bell.rung', { n: 1 });
    world.tick();
    reader.columns().n[0] = 9;
    assert.deepEqual(reader.read(), [{ n: 1 }]);
    const { n } = reader.columns();
    world.writer('bell.rung').sendColumns({ n: range(10_000, 5) });
    world.tick();
    assert.deepEqual(n, Int32Array.of(1));
  });

  test('a reader that has no columns says why, and keeps its events', () => {
    const world = createWorld({ schema });
    const [listed, single] = [world.reader(['coins.dropped']), world.reader('coins.dropped')];
    world.emit('coins.dropped', { count: 3 });
    assertFails(() => listed.columns(), 'INVALID_ARGUMENT', 'one name');
    assertFails(() => single.columns(), 'INVALID_ARGUMENT', 'coins.dropped', "'count'");
    assert.deepEqual([listed.read().length, single.read()], [1, [{ count: 3 }]]);
  });
});
