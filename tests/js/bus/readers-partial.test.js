import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorld, defineSchema, System } from 'tickwire';
import { GenerativeSimulation, Playback, record } from 'tickwire/sim';
import { assertFails } from '../support/assert-error.js';
import { testSeeds } from '../support/seeds.js';

const schema = defineSchema({
  events: { 'job.added': { id: 'i32' }, 'job.named': { id: 'i32', name: 'string' } },
  requests: { 'job.take': { fail: 'bool' } },
  resources: { Done: { digits: 'i32' } },
});
const ids = (events) => events.map((event) => (event.data ?? event).id);
const add = (world, ...list) => list.forEach((id) => world.emit('job.added', { id }));

class Worker extends System {
  onInitialize() {
    this.jobs = this.reader('job.added', { lossless: true });
    this.listen('job.take', ({ fail }) => {
      this.onUpdate();
      if (fail) throw new Error('failed');
    });
  }
  onUpdate() {
    const digits = this.world.resource('Done').digits + ids(this.jobs.read(1)).join('');
    this.world.setResource('Done', { digits: Number(digits) });
  }
}
const createGame = () =>
  createWorld({ schema, systems: [new Worker({ name: 'worker' })], onError() {} });
const jobsOf = (world) => world.getSystem('worker').jobs;

test('read and columns take the oldest, and unread counts the rest', () => {
  const world = createWorld({ schema });
  const reader = world.reader('job.added');
  add(world, 1, 2, 3, 4, 5, 6, 7);
  assert.deepEqual([reader.read(0), ids(reader.read(1)), reader.unread], [[], [1], 6]);
  assert.deepEqual([...reader.columns(2).id], [2, 3]);
  for (const max of [-1, 1.5, '1', null])
    assertFails(() => reader.read(max), 'INVALID_ARGUMENT', 'most events');
  world.tick();
  world.tick();
  assert.deepEqual([reader.unread, reader.missed], [0, 4]);
  add(world, 8);
  reader.close();
  assert.equal(reader.unread, 0);
});

test('a lastTick reader has its tick unread until it reads, and takes no maximum', () => {
  const world = createWorld({ schema });
  const reader = world.reader('job.added', { mode: 'lastTick' });
  add(world, 1, 2);
  world.tick();
  assertFails(() => reader.read(1), 'INVALID_ARGUMENT', 'Only a cursor');
  assert.deepEqual([reader.unread, reader.read().length, reader.unread], [2, 2, 0]);
});

test('a preview and a failed input put back what they read, and a snapshot holds the rest', () => {
  const world = createGame();
  add(world, 1, 2, 3, 4, 5, 6);
  const simulation = new GenerativeSimulation(world);
  simulation.input('job.take', { fail: false });
  const before = world.snapshot();
  simulation.preview('job.take', { fail: false });
  assert.throws(() => simulation.input('job.take', { fail: true }));
  assert.deepEqual(world.snapshot(), before);
  const other = createGame();
  other.restore(before);
  for (const each of [world, other]) assert.deepEqual(ids(jobsOf(each).read(9)), [2, 3, 4, 5, 6]);
});

test('a recording repeats partial reads, those of outside code too', () => {
  const world = createGame();
  const recorder = record(world);
  add(world, 1, 2, 3, 4, 5, 6);
  world.tick();
  jobsOf(world).read(2);
  world.tick();
  const playback = new Playback(createGame(), recorder.finish());
  assert.equal(playback.verify(), undefined);
  assert.deepEqual(
    [playback.world.resource('Done').digits, jobsOf(playback.world).unread],
    [14, 2],
  );
});

test("a rewind takes back a system's reads, and not an outside reader's", () => {
  const world = createGame();
  const first = world.checkpoint();
  const outside = world.reader('job.added');
  add(world, 1, 2, 3);
  const saved = world.checkpoint();
  add(world, 4);
  for (const reader of [outside, jobsOf(world)]) reader.read(1);
  world.rewind(first);
  assert.equal(outside.unread, 0);
  world.rewind(saved);
  assert.deepEqual(
    [ids(outside.read()), ids(jobsOf(world).read())],
    [
      [2, 3],
      [1, 2, 3],
    ],
  );
});

test('in any branch of time, an outside cursor holds just what it has not given', () => {
  for (const seed of testSeeds(30, 0)) {
    const { random } = createWorld({ seed });
    const world = createWorld({ schema });
    const reader = world.reader(['job.added', 'job.named']);
    const [given, saved] = [new Set(), []];
    let waiting = [];
    const emit = (id) => {
      const isNamed = random.int(0, 3) === 0;
      world.emit(isNamed ? 'job.named' : 'job.added', isNamed ? { id, name: `#${id}` } : { id });
      waiting.push({ id, isNamed, age: 0 });
    };
    const read = () => {
      const max = random.int(0, 3);
      const events = reader.read(max);
      assert.deepEqual(ids(events), ids(waiting.splice(0, max)), `seed ${seed}`);
      for (const { data } of events) given.add(data.id);
      for (const { data } of events) assert.equal(data.name ?? `#${data.id}`, `#${data.id}`);
    };
    const tick = () => {
      world.tick();
      waiting = waiting.filter(({ age }) => age < 1).map((each) => ({ ...each, age: 1 }));
    };
    const clear = () => {
      world.clearEvents('job.named');
      waiting = waiting.filter(({ isNamed }) => !isNamed);
    };
    const save = () => saved.push([world.checkpoint(), [...waiting]]);
    const rewind = () => {
      const [checkpoint, then] = random.pick(saved.slice(-4));
      world.rewind(checkpoint);
      waiting = then.filter(({ id }) => !given.has(id));
    };
    save();
    const steps = [...Array(12).fill(emit), read, read, read, tick, clear, save, rewind, rewind];
    for (let id = 1; id <= 200; id++) {
      random.pick(steps)(id);
      assert.equal(reader.unread, waiting.length, `seed ${seed}, step ${id}`);
    }
  }
});
