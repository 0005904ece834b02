// A world's memory never grows, so a small one shows what readers keep.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineSchema } from 'tickwire';
import { assertError, assertFails } from '../support/assert-error.js';
import { addBell, addBellReader, numbers, range, runTicks, schema } from '../support/readers.js';
import { describeCores } from '../support/suites.js';

const memory = 4 << 20;
const BURST = 100_000;
const names = range(20).map((i) => `burst.sent${i}`);
const fields = { x: 'f64', y: 'f64' };
const bursts = {
  schema: defineSchema({ events: Object.fromEntries(names.map((name) => [name, fields])) }),
  // A burst is 1.6 MB, and all of them 32 MB.
  memory: 8 << 20,
};

/** The length of the longest string that the world has room to emit. */
function room(world) {
  let [fits, fails] = [0, memory];
  while (fails - fits > 256) {
    const length = (fits + fails) >> 1;
    try {
      world.emit('path.found', { n: 0, label: 'x'.repeat(length), from: [0, 0], cells: [] });
      fits = length;
    } catch (error) {
      assertError(error, 'OUT_OF_MEMORY');
      fails = length;
    }
  }
  return fits;
}

await describeCores((createWorld) => {
  const sendBurst = (world, name) => {
    const writer = world.writer(name);
    for (let x = 0; x < BURST; x++) writer.send({ x, y: 0 });
  };

  for (const mode of ['cursor', 'lastTick']) {
    test(`bursts of 20 types in turn fit in the memory of a few (${mode})`, () => {
      const world = createWorld(bursts);
      const readers = names.map((name) => world.reader(name, { mode }));
      names.forEach((name, i) => {
        sendBurst(world, name);
        world.tick();
        const { count, x } = readers[i].columns();
        assert.deepEqual([count, x.at(-1)], [BURST, BURST - 1]);
      });
    });
  }

  test('bursts that expire unread give their memory back, and those that are held do not', () => {
    const sendAll = (options) => {
      const world = createWorld(bursts);
      const readers = names.map((name) => world.reader(name, options));
      for (const name of names) {
        sendBurst(world, name);
        runTicks(world, 2);
      }
      return readers.map((reader) => reader.missed);
    };
    assert.deepEqual(sendAll({}), Array(20).fill(BURST));
    assertFails(() => sendAll({ lossless: true }), 'OUT_OF_MEMORY');
  });

  test('memory is flat over 100,000 quiet ticks', () => {
    const world = createWorld({ schema, memory });
    addBell(world);
    addBellReader(world, { name: 'skipped', runIf: () => false });
    world.reader('bell.rung', { mode: 'lastTick' });
    world.reader('note.written', { lossless: true });
    const unread = world.reader('bell.rung');
    runTicks(world, 10);
    const before = room(world);
    runTicks(world, 100_000);
    assert.ok(before > 1 << 20);
    assert.equal(room(world), before);
    assert.equal(unread.missed, 100_008);
  });

  test('strings that are read, expired, cleared or closed away give their memory back', () => {
    const world = createWorld({ schema, memory });
    const read = world.reader('note.written', { lossless: true });
    world.reader('note.written');
    world.reader('note.written', { mode: 'lastTick' });
    for (const n of range(200)) {
      const closed = world.reader('note.written', { lossless: true });
      const note = { n, text: `${n}`.padEnd(100_000) };
      world.emit('note.written', note);
      if (n % 2) world.clearEvents('note.written');
      closed.close();
      world.tick();
      assert.deepEqual(read.read(), [note]);
    }
  });

  test('an event with no reader is not stored, even if it is retained', () => {
    const world = createWorld({ schema, memory });
    world.reader('game.saved').close();
    const columns = { n: new Int32Array(BURST) };
    for (let i = 0; i < 20; i++)
      assert.equal(world.writer('game.saved').sendColumns(columns), BURST);
  });

  test('an event that finds no memory reaches nobody, and the earlier ones stay', () => {
    const world = createWorld({ schema, memory });
    const readers = [world.reader('note.written'), world.reader('note.written')];
    let heard = 0;
    world.listen('note.written', () => heard++);
    const fill = () => {
      for (let n = 0; n < memory; n++) world.emit('note.written', { n, text: 'x'.repeat(100) });
    };
    assertFails(fill, 'OUT_OF_MEMORY');
    assert.ok(heard > 1000);
    for (const reader of readers) assert.deepEqual(numbers(reader.read()), range(heard));
    world.tick();
    assert.equal(world.emit('note.written', { n: 0, text: 'x'.repeat(100_000) }), true);
  });
});
