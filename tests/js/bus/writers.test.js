import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertFails } from '../support/assert-error.js';
import { collectErrors, hear } from '../support/collect.js';
import { numbers, range, schema } from '../support/readers.js';
import { describeCores } from '../support/suites.js';

const shots = [
  { by: 1, power: 255, x: 0.5, hit: true, kind: 'ice' },
  { by: 2, power: 0, x: -Infinity, hit: false, kind: 'fire' },
];
const plain = {
  by: [1, 2],
  power: [255, 0],
  x: [0.5, -Infinity],
  hit: [true, false],
  kind: ['ice', 'fire'],
};

await describeCores((createWorld) => {
  function setUp(name, options) {
    const world = createWorld({ schema, ...options });
    return { world, writer: world.writer(name), reader: world.reader(name) };
  }

  test('send checks and delivers as emit does', () => {
    const { world, writer, reader } = setUp('bell.rung');
    const heard = hear(world, 'bell.*');
    assert.equal(writer.send({ n: 1 }), true);
    assertFails(() => writer.send({ n: 1.5 }), 'INVALID_VALUE', 'bell.rung', "'n'");
    assertFails(() => writer.send(), 'INVALID_VALUE', 'missing');
    assert.deepEqual(heard, [{ type: 'bell.rung', data: { n: 1 } }]);
    assert.deepEqual(reader.read(), [{ n: 1 }]);
    assert.equal(world.writer('game.ended').send(), true);
  });

  test('sendColumns takes plain arrays, and typed arrays of any type that fits', () => {
    const { writer, reader } = setUp('shot.fired');
    const typed = {
      by: Uint32Array.of(1, 2),
      power: Float64Array.of(255, 0),
      x: Float32Array.of(9, 0.5, -Infinity).subarray(1),
      hit: Uint8Array.of(1, 0),
      kind: Int8Array.of(1, 0),
    };
    for (const columns of [plain, typed]) {
      assert.equal(writer.sendColumns(columns), 2);
      assert.deepEqual(reader.read(), shots);
    }
  });

  test('what columns gives can be sent on', () => {
    const { writer, reader } = setUp('shot.fired');
    for (const shot of shots) writer.send(shot);
    writer.sendColumns(reader.columns());
    assert.deepEqual(reader.read(), shots);
  });

  test('strings, lists and optional fields go as plain arrays', () => {
    const { writer, reader } = setUp('path.found');
    const from = [1, 2];
    const columns = { n: [1, 2], label: ['é', ''], from: [from, from], cells: [[], [{ x: 3 }]] };
    const first = { n: 1, label: 'é', from, cells: [] };
    const second = { n: 2, label: '', from, cells: [{ x: 3 }] };
    writer.sendColumns({ ...columns, by: [undefined, 7] });
    writer.sendColumns(columns);
    assert.deepEqual(reader.read(), [first, { ...second, by: 7 }, first, second]);
  });

  test('count sends the first rows, and ignores the rest', () => {
    const { world, writer, reader } = setUp('shot.fired');
    assert.equal(writer.sendColumns({ ...plain, x: Float32Array.of(0.5, NaN), count: 1 }), 1);
    assert.equal(writer.sendColumns({ ...plain, count: 0 }), 0);
    assert.deepEqual(reader.read(), [shots[0]]);
    const ends = hear(world, 'game.ended');
    world.writer('game.ended').sendColumns({ count: 3 });
    assert.deepEqual(ends, [{}, {}, {}]);
  });

  test('a field named count is a column like any other', () => {
    const { writer, reader } = setUp('coins.dropped');
    writer.sendColumns({ count: [5, 6] });
    assert.deepEqual(reader.read(), [{ count: 5 }, { count: 6 }]);
  });

  test('one wrong value or column is named, and nothing is sent', () => {
    const { world, writer, reader } = setUp('shot.fired');
    const heard = hear(world, 'shot.fired');
    for (const [field, column] of [
      ['x', Float32Array.of(1, NaN)],
      ['x', Float64Array.of(1, NaN)],
      ['x', [1, NaN]],
      ['x', [1, '2']],
      ['x', [1, undefined]],
      ['x', [1]],
      ['x', [1, 2, 3]],
      ['x', 1],
      ['x', undefined],
      ['power', Int32Array.of(1, 256)],
      ['power', Int8Array.of(1, -1)],
      ['power', BigInt64Array.of(1n, 2n)],
      ['power', [1, 1.5]],
      ['hit', Uint8Array.of(1, 2)],
      ['hit', [true, 1]],
      ['kind', Uint32Array.of(1, 2)],
      ['kind', ['ice', 'mud']],
      ['y', [1, 2]],
    ]) {
      const send = () => writer.sendColumns({ ...plain, [field]: column });
      assertFails(send, 'INVALID_VALUE', 'shot.fired', `'${field}'`);
    }
    assert.deepEqual([heard, reader.read()], [[], []]);
  });

  test('a wrong value in a batch is reported with its row', () => {
    const { writer } = setUp('bell.rung');
    assertFails(() => writer.sendColumns({ n: [1, 2, 0.5, 4] }), 'INVALID_VALUE', 'row 2');
  });

  test('what is not an object of arrays, or a count, is refused', () => {
    const { writer } = setUp('bell.rung');
    for (const columns of [undefined, null, [{ n: 1 }], Int32Array.of(1)]) {
      assertFails(() => writer.sendColumns(columns), 'INVALID_ARGUMENT', 'object of arrays');
    }
    for (const count of [-1, 0.5, NaN, '1']) {
      assertFails(() => writer.sendColumns({ n: [1], count }), 'INVALID_ARGUMENT', 'count');
    }
    assertFails(() => writer.sendColumns({ n: [1], count: 2 }), 'INVALID_VALUE', 'at least 2');
    const n = new DataView(new ArrayBuffer(8));
    assertFails(() => writer.sendColumns({ n }), 'INVALID_VALUE', 'an array');
  });

  test('a batch too large for the memory sends nothing', () => {
    const { writer, reader } = setUp('score.add', { memory: 4 << 20 });
    for (const count of [300_000, 2 ** 29, 2 ** 32 - 1]) {
      assertFails(() => writer.sendColumns({ count }), 'OUT_OF_MEMORY');
    }
    writer.sendColumns({ points: [1] });
    assert.deepEqual(reader.read(), [{ points: 1 }]);
  });

  test('a batch whose strings do not all fit sends nothing', () => {
    const { writer, reader } = setUp('note.written', { memory: 4 << 20 });
    const columns = { n: range(20), text: Array(20).fill('x'.repeat(100_000)) };
    assertFails(() => writer.sendColumns(columns), 'OUT_OF_MEMORY');
    assert.deepEqual(reader.read(), []);
    writer.sendColumns({ ...columns, count: 5 });
    assert.deepEqual(numbers(reader.read()), range(5));
  });

  test('each row is delivered in full before the next, from a copy of the columns', () => {
    const { world, writer, reader } = setUp('bell.rung');
    const column = Int32Array.of(1, 2);
    world.listen('bell.rung', ({ n }) => {
      column.fill(0);
      if (n < 10) writer.sendColumns({ n: [n * 10] });
    });
    assert.equal(writer.sendColumns({ n: column }), 2);
    assert.deepEqual(numbers(reader.read()), [1, 10, 2, 20]);
  });

  test('a listener that throws does not stop the batch', () => {
    const { errors, onError } = collectErrors();
    const { world, writer, reader } = setUp('bell.rung', { onError });
    world.listen('bell.rung', ({ n }) => assert.notEqual(n, 1));
    assert.equal(writer.sendColumns({ n: range(3) }), 3);
    assert.deepEqual([numbers(reader.read()), errors.length], [range(3), 1]);
  });

  test('the writers of a disposed world say so', () => {
    const { world, writer } = setUp('bell.rung');
    world.dispose();
    assertFails(() => writer.send({ n: 1 }), 'DISPOSED');
    assertFails(() => writer.sendColumns({ n: [1] }), 'DISPOSED');
  });
});
