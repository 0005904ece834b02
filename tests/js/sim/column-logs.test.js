// What loops write to columns is logged in runs, which must stand for the same writes one by one.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorld, defineSchema } from 'tickwire';
import { diffStates, GenerativeSimulation, readLog, RegenerativeSimulation } from 'tickwire/sim';
import { parseLog } from '../../../dist/sim/files/parse-log.js';
import { assertFails } from '../support/assert-error.js';
import { bufferOf, HEADER_SIZE, reseal } from '../support/files.js';
import { testSeed } from '../support/seeds.js';

const NUMBERS = ['i8', 'i16', 'i32', 'u8', 'u16', 'u32', 'f32', 'f64', 'entity'];
const SIDES = ['left', 'right'];

const schema = defineSchema({
  requests: { 'game.play': {} },
  events: { 'game.noted': { note: 'u8' } },
  components: {
    All: { ...Object.fromEntries(NUMBERS.map((type) => [type, type])), on: 'bool', side: SIDES },
    Card: { $secret: true, power: 'i32' },
    Marked: {},
  },
});

/** Its tables span several pages, and their rows are in no order of entity. */
function createGame(play, count = 1500) {
  const world = createWorld({ schema, seed: testSeed(1) });
  const spawn = (i) => world.spawn({ All: {}, Card: {}, ...(i % 9 === 0 && { Marked: {} }) });
  const entities = Array.from({ length: count }, (_, i) => spawn(i));
  entities.forEach((entity, i) => {
    if (i % 50 === 7) world.despawn(entity);
    if (i % 100 === 7) spawn(i);
    if (i % 50 === 8) world.reveal(entity, 0);
  });
  const query = world.query({ required: ['All', 'Card'] });
  world.handle('game.play', { apply: () => play(world, query) });
  return { world, game: new GenerativeSimulation(world) };
}

function assertReplays(start, log, end) {
  const replica = createWorld({ schema });
  new RegenerativeSimulation(replica, start).replay(log);
  assert.deepEqual(diffStates(replica.snapshot(), end), []);
}

const FIELDS = [...NUMBERS, 'on', 'side'].map((field) => ['All', field]);
FIELDS.push(['Card', 'power']);

for (const every of [1, 2, 40, 700]) {
  test(`writing one cell in ${every} by columns logs what writing them by field does`, () => {
    /** `write` is given each cell to write, in the order in which a loop's writes are logged. */
    const playing = (write, options) => (world, query) =>
      query.chunks((chunk) => {
        for (const [component, field] of FIELDS) {
          for (let i = 0; i < chunk.count; i++) {
            const value = world.random.int(0, field === 'on' || field === 'side' ? 1 : 3);
            if (world.random.int(1, every) === 1) write(world, chunk, i, component, field, value);
          }
        }
      }, options);
    const byColumn = createGame(
      playing((_, chunk, i, component, field, value) => (chunk[component][field][i] = value)),
    );
    const byField = createGame(
      playing((world, { entities }, i, component, field, value) => {
        const plain = { on: value === 1, side: SIDES[value] }[field] ?? value;
        world.setField(entities[i], component, field, plain);
      }),
    );
    const { world, game } = byColumn;
    for (let round = 0; round < 2; round++) {
      const start = world.snapshot();
      game.preview('game.play');
      assert.deepEqual(world.snapshot(), start);
      const [ours, theirs] = [game, byField.game].map((each) => each.input('game.play'));
      assert.deepEqual(parseLog(ours.log), parseLog(theirs.log));
      for (const viewer of [0, 1, null]) {
        assert.deepEqual(ours.logFor(viewer), theirs.logFor(viewer));
      }
      assertReplays(start, ours.log, world.snapshot());
    }
  });
}

const fill = (field, value) => (_, query) => query.chunks(({ All }) => All[field].fill(value));

test('a changed cell of 4 bytes takes little more than 5 in a log', () => {
  const { log } = createGame(fill('f32', 1)).game.input('game.play');
  assert.ok(log.length < 1500 * 6, `${log.length} bytes`);
});

test('one NaN in place of another, or one true in place of another, is no change', () => {
  let spelling = 0;
  const { game } = createGame((_, query) =>
    query.chunks(({ count, All: { f32, on } }) => {
      new Uint32Array(f32.buffer, f32.byteOffset, count).fill(0x7fc00000 + spelling);
      on.fill(spelling);
    }),
  );
  const changes = () => (spelling++, parseLog(game.input('game.play').log).steps[0].steps.length);
  assert.ok(changes() > 0);
  assert.equal(changes(), 0);
});

test('writes of nested loops, and to the rows of despawned entities, replay and undo', () => {
  const { world, game } = createGame((world, query) =>
    query.chunks(({ count, entities, All }) => {
      for (let i = 0; i < count; i += 5) world.despawn(entities[i]);
      for (let i = 0; i < count; i++) All.i32[i] += 1;
      query.chunks((inner) => inner.All.i32.forEach((value, i, all) => (all[i] = value + (i % 2))));
      for (let i = 0; i < count; i += 3) All.i32[i] *= 2;
    }),
  );
  const start = world.snapshot();
  game.preview('game.play');
  assert.deepEqual(world.snapshot(), start);
  assertReplays(start, game.input('game.play').log, world.snapshot());
});

test('outside listeners hear the events between runs, declared or not, in order', () => {
  const { world, game } = createGame((world, query) => {
    for (const note of [1, 2]) {
      fill('u16', note)(world, query);
      world.emit('game.noted', { note });
      fill('u32', note)(world, query);
      world.emit('aside', { note: -note });
    }
  });
  const heard = [];
  for (const name of ['game.noted', 'aside']) {
    world.getEventBus().on(name, ({ note }) => heard.push(note));
  }
  game.input('game.play');
  assert.deepEqual(heard, [1, -1, 2, -2]);
});

test('a run that is malformed is refused, by a world and by readLog', () => {
  const { world, game } = createGame(() => {}, 3);
  const start = world.snapshot();
  world.query({ required: ['All'], excluded: ['Marked'] }).chunks(({ All }) => All.u8.fill(9));
  const { log } = game.input('game.play');
  const RUN = HEADER_SIZE + 32;
  const [TYPE, FIELD, COUNT, SIZE, STEP] = [1, 2, 3, 4, 5].map((offset) => RUN + offset);
  assert.deepEqual([...log.subarray(RUN, RUN + 9)], [23, 0, 3, 2, 4, 2, 9, 1, 9]);

  const endsInRun = log.slice();
  const position = bufferOf(log).readBigUInt64LE(HEADER_SIZE);
  bufferOf(endsInRun).writeBigUInt64LE(position + 1n, HEADER_SIZE + 16);
  const replica = new RegenerativeSimulation(createWorld({ schema }), start);
  for (const [bytes, fault] of [
    [log.with(TYPE, 1), 'a wrong type'],
    [log.with(FIELD, 99), 'a wrong field'],
    [log.with(COUNT, 0), 'no cells'],
    [log.with(COUNT, 1), 'a wrong size'],
    [log.with(SIZE, 3), 'a wrong size'],
    [endsInRun, 'does not end'],
  ]) {
    assertFails(() => replica.replay(reseal(bytes)), 'CORRUPT_FILE', fault);
    assertFails(() => readLog(bytes), 'CORRUPT_FILE', fault);
  }
  assertFails(() => replica.replay(reseal(log.with(STEP, 99))), 'FOREIGN_LOG');
  assert.deepEqual(diffStates(replica.world.snapshot(), start), []);
});
