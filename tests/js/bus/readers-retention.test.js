import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineSchema } from 'tickwire';
import { assertFails } from '../support/assert-error.js';
import { hear } from '../support/collect.js';
import { addBell, addBellReader, numbers, range, runTicks, schema } from '../support/readers.js';
import { describeCores } from '../support/suites.js';

const MAX_UNREAD = 1_048_576;
const everyTenth = (world) => world.tickCount % 10 === 0;

await describeCores((createWorld) => {
  for (const [title, stage, options, seen, missed] of [
    ['a cursor after the sender gets two ticks', 'last', {}, [9, 10], 8],
    ['a cursor before the sender gets one tick', 'first', {}, [9], 8],
    ['a lastTick reader gets one tick', 'last', { mode: 'lastTick' }, [9], 8],
    ['a lossless cursor gets them all', 'last', { lossless: true }, range(10, 1), 0],
  ]) {
    test(`skipped for 9 ticks, ${title}`, () => {
      const world = createWorld({ schema });
      addBell(world);
      const slow = addBellReader(world, { name: 'slow', stage, runIf: everyTenth }, options);
      runTicks(world, 10);
      assert.deepEqual([slow.seen, slow.reader.missed], [[seen], missed]);
    });
  }

  test('reading once a frame misses nothing, before or after advancing', () => {
    const world = createWorld({ schema, step: 1 });
    addBell(world);
    const readers = [world.reader('bell.rung'), world.reader('bell.rung')];
    const seen = [[], []];
    for (const ticks of [8, 0, 3, 8, 1, 0]) {
      seen[0].push(...numbers(readers[0].read()));
      world.advance(ticks);
      seen[1].push(...numbers(readers[1].read()));
    }
    assert.deepEqual(seen, [range(20, 1), range(20, 1)]);
  });

  test('an outside cursor loses an event once two ticks and two frames have begun', () => {
    const survives = (frames) => {
      const world = createWorld({ schema, step: 1 });
      const reader = world.reader('bell.rung');
      world.emit('bell.rung', { n: 1 });
      for (const ticks of frames) world.advance(ticks);
      assert.equal(reader.read().length + reader.missed, 1);
      return reader.missed === 0;
    };
    assert.deepEqual([[8], [1, 0, 0, 0], [2, 0], [1, 1]].map(survives), [true, true, false, false]);
  });

  test('events sent during a pause are read in the next tick, in both modes', () => {
    const world = createWorld({ schema, step: 1 });
    const readers = ['cursor', 'lastTick'].map((mode) =>
      addBellReader(world, { name: mode }, { mode }),
    );
    world.paused = true;
    for (const n of range(5)) {
      world.emit('bell.rung', { n });
      world.advance(1);
    }
    world.paused = false;
    world.advance(2);
    for (const { seen } of readers) assert.deepEqual(seen, [range(5), []]);
  });

  test('$retain holds an event and its subtypes, while others in the reader expire', () => {
    const world = createWorld({ schema });
    const reader = world.reader(['bell.rung', 'game.saved']);
    ['bell.rung', 'game.saved', 'bell.rung', 'game.autosaved'].forEach((name, n) => {
      world.emit(name, { n });
    });
    runTicks(world, 300);
    assert.deepEqual(reader.read(), [
      { type: 'game.saved', data: { n: 1 } },
      { type: 'game.autosaved', data: { n: 3 } },
    ]);
    assert.deepEqual([reader.read(), reader.missed], [[], 2]);
  });

  test('clearEvents expires a name in cursors, but not in lossless or lastTick readers', () => {
    const world = createWorld({ schema });
    const [cursor, lossless, previous] = [{}, { lossless: true }, { mode: 'lastTick' }].map(
      (options) => world.reader(['game.saved', 'bell.rung'], options),
    );
    const read = (reader) => [reader.read().map(({ data }) => data.n), reader.missed];
    ['game.saved', 'bell.rung', 'game.autosaved'].forEach((name, n) => world.emit(name, { n }));
    world.clearEvents('game.saved');
    world.emit('game.saved', { n: 3 });
    world.tick();
    assert.deepEqual(read(cursor), [[1, 3], 2]);
    assert.deepEqual(read(lossless), [range(4), 0]);
    assert.deepEqual(read(previous), [range(4), 0]);
  });

  test('$retain takes only manual, and only on an event', () => {
    for (const declared of [
      { events: { 'game.saved': { $retain: true } } },
      { components: { Health: { $retain: 'manual' } } },
    ]) {
      const create = () => createWorld({ schema: defineSchema(declared) });
      assertFails(create, 'INVALID_SCHEMA', '$retain');
    }
  });

  for (const [title, name, options, makeRoom] of [
    ['a lossless reader', 'bell.rung', { lossless: true }, (world, reader) => reader.columns()],
    ['a retained event', 'game.saved', {}, (world) => world.clearEvents('game.saved')],
  ]) {
    test(`at the limit of ${title}, an emit is refused whole until there is room`, () => {
      const world = createWorld({ schema });
      const reader = world.reader(name, options);
      const writer = world.writer(name);
      writer.sendColumns({ n: new Int32Array(MAX_UNREAD - 1) });
      const assertFull = (call) => assertFails(call, 'LIMIT_EXCEEDED', name, `${MAX_UNREAD}`);
      assertFull(() => writer.sendColumns({ n: [1, 2] }));
      assert.equal(world.emit(name, { n: 3 }), true);
      assertFull(() => world.emit(name, { n: 4 }));
      const [heard, other] = [hear(world, name), world.reader(name)];
      assertFull(() => world.emit(name, { n: 5 }));
      assert.deepEqual([heard, other.read()], [[], []]);

      makeRoom(world, reader);
      world.emit(name, { n: 6 });
      assert.deepEqual([heard, reader.read()], [[{ n: 6 }], [{ n: 6 }]]);
    });
  }

  test('a plain cursor holds more than that limit', () => {
    const world = createWorld({ schema });
    const reader = world.reader('bell.rung');
    world.writer('bell.rung').sendColumns({ n: new Int32Array(MAX_UNREAD + 1) });
    assert.equal(reader.columns().count, MAX_UNREAD + 1);
  });
});
