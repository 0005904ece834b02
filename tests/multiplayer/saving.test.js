import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorld, defineSchema } from 'tickwire';
import { redisStore } from 'tickwire/colyseus/storage';
import { readLog } from 'tickwire/sim';
import { assertError } from '../js/support/assert-error.js';
import { Client } from './support/colyseus.js';
import { converge, createCounter, totalOf } from './support/counter.js';
import { useLinkedServer } from './support/linked.js';
import { startRedis } from './support/programs.js';
import { until } from './support/until.js';

const defineGame = useLinkedServer();
const add = (visitor, amount) => visitor.send('count.add', { amount });

/** A store in memory. A test may set `before` and `after`, which run around each write. */
function memoryStore() {
  const saves = new Map();
  const store = {
    saves,
    reads: [],
    async read(game) {
      store.reads.push(game);
      return saves.get(game);
    },
    async write(game, version, bytes) {
      await store.before?.();
      if ((saves.get(game)?.version ?? 0) !== version - 1) return false;
      saves.set(game, { version, bytes });
      await store.after?.();
      return true;
    },
  };
  return store;
}

const failing = () => Promise.reject(new Error('The disk is full.'));

/** Everyone leaves, and the room ends. */
async function endRoom(game, ...visitors) {
  const { disposals } = game;
  for (const { follower } of visitors) follower.close();
  await until(() => game.room.clients.length === 0);
  await game.room.disconnect();
  await until(() => game.disposals > disposals);
}

test('a game goes on in a new room with its state, seats, history and random numbers', async (t) => {
  let resumes = 0;
  const game = defineGame(t, {
    store: memoryStore(),
    seats: 3,
    history: 5,
    onResume: () => resumes++,
  });
  const [ann, bob] = [await game.join(), await game.join()];
  game.host.seat(2);
  await ann.send('count.roll');
  await endRoom(game, ann, bob);

  let history;
  const eve = await game.join({ onHistory: (logs) => (history = logs) });
  const bobAgain = await game.join({ key: bob.key });
  assert.deepEqual(
    [eve.follower.player, bobAgain.follower.seats],
    [null, ['away', 'here', 'here']],
  );
  assert.deepEqual(
    history.map((log) => readLog(log).events[0].type),
    ['count.roll'],
  );
  await bobAgain.send('count.roll');
  const unbroken = createCounter();
  unbroken.emit('count.roll');
  unbroken.emit('count.roll');
  assert.deepEqual([totalOf(bobAgain), resumes], [totalOf({ world: unbroken }), 2]);
});

test('clients that return at once share one new room', async (t) => {
  const game = defineGame(t, { store: memoryStore() });
  await endRoom(game, await game.join({ watch: true }));
  const visitors = await Promise.all([1, 2, 3, 4].map(() => game.join()));
  await Promise.all(visitors.map((visitor) => add(visitor, 1)));
  await until(() => visitors.every((visitor) => totalOf(visitor) === 2));
  assert.equal(game.room.clients.length, 4);
});

test('no client or callback hears of a move until it is saved', async (t) => {
  const [store, heard] = [memoryStore(), []];
  const game = defineGame(t, { store, onInput: () => heard.push('input') });
  const [ann, bob] = [await game.join(), await game.join()];
  let finish;
  const written = new Promise((resolve) => (finish = resolve));
  store.before = () => written;
  const answer = add(ann, 1).then(() => heard.push('answer'));
  await until(() => totalOf(game) === 1);
  const late = game.join().finally(() => heard.push('snapshot'));
  await until(() => game.room.clients.length === 3);
  assert.deepEqual([totalOf(ann), totalOf(bob), heard], [0, 0, []]);
  finish();
  await answer;
  await converge(game, ann, bob, await late);
});

const failures = {
  rejects: { before: failing },
  hangs: { before: () => new Promise(() => {}) },
  'rejects a write that got through': { after: failing },
};
for (const [how, hooks] of Object.entries(failures)) {
  test(`when a store ${how}, the move is refused and taken back, and play goes on later`, async (t) => {
    const store = memoryStore();
    let resumes = 0;
    const game = defineGame(t, { store, storeSeconds: 1, history: 5, onResume: () => resumes++ });
    const [ann, bob] = [await game.join(), await game.join()];
    const seen = [];
    bob.world.listen('count.changed', ({ total }) => seen.push(total));
    await add(ann, 1);
    Object.assign(store, hooks);
    const refusals = await Promise.all([add(ann, 10), add(ann, 100)]);
    assert.deepEqual(
      refusals.map(({ code }) => code),
      ['NOT_SAVED', 'NOT_SAVED'],
    );
    assert.deepEqual([totalOf(game), game.errors.length], [1, 1]);
    assert.match(game.errors[0].message, /could not be saved: The (disk is full|store did not)/);

    store.before = store.after = undefined;
    await until(() => resumes === 2);
    assert.equal(await add(bob, 2), undefined);
    assert.deepEqual(seen, [1, 3]);
    await endRoom(game, ann, bob);
    let history;
    const late = await game.join({ onHistory: (logs) => (history = logs) });
    assert.deepEqual([totalOf(late), history.length], [3, 2]);
  });
}

test('while Redis is down moves are refused, and none of them turns up when it is back', async (t) => {
  const redis = await startRedis(t);
  const game = defineGame(t, { store: redisStore(redis.client), storeSeconds: 5 });
  const ann = await game.join();
  await add(ann, 1);
  await redis.kill();
  assert.equal((await add(ann, 10)).code, 'NOT_SAVED');
  await redis.start();
  await until(async () => (await add(ann, 2)) === undefined);
  await endRoom(game, ann);
  const late = await game.join();
  assert.equal(totalOf(late), 3);
  await endRoom(game, late);
});

test('a game that cannot be saved is not started', async (t) => {
  const game = defineGame(t, { store: Object.assign(memoryStore(), { before: failing }) });
  await assert.rejects(game.join({ timeoutSeconds: 4 }), { code: 'UNREACHABLE' });
  await until(() => game.errors.length > 0);
  assert.deepEqual([game.errors[0].message, game.host], ['The disk is full.', undefined]);
});

test('a cut or damaged save is LOST, and is left as it is', async (t) => {
  const store = memoryStore();
  const game = defineGame(t, { store, history: 1 });
  const ann = await game.join();
  await add(ann, 5);
  await endRoom(game, ann);
  const { version, bytes } = store.saves.get(game.id);
  const places = [0, 3, 5, 9, 13, 40, bytes.length >> 1, bytes.length - 1];
  const cut = places.map((at) => bytes.subarray(0, at));
  const damaged = places.map((at) => Uint8Array.from(bytes, (byte, i) => byte ^ (i === at)));
  for (const spoiled of [...cut, ...damaged]) {
    store.saves.set(game.id, { version, bytes: spoiled });
    await assert.rejects(game.join(), { code: 'LOST', message: /cannot be loaded/ });
    assert.match(game.errors.pop().code, /CORRUPT_FILE|UNSUPPORTED_VERSION/);
    assert.equal(store.saves.get(game.id).bytes, spoiled);
  }
  store.saves.set(game.id, { version, bytes });
  assert.equal(totalOf(await game.join()), 5);
});

test('a save that does not fit the schema is LOST, and is not overwritten', async (t) => {
  const store = memoryStore();
  const game = defineGame(t, { store, requests: [] });
  await endRoom(game, await game.join());
  const saved = store.saves.get(game.id);
  const schema = defineSchema({
    resources: { Count: { total: 'string' }, Notes: { text: 'string' } },
  });
  game.create = (options) => createWorld({ schema, ...options });
  await assert.rejects(game.join(), { code: 'LOST' });
  assertError(game.errors[0], game.errors[0].code, 'Count');
  assert.equal(store.saves.get(game.id), saved);
});

test("a mistyped link, another game's link and a deleted game are told apart", async (t) => {
  const store = memoryStore();
  const [game, other] = [defineGame(t, { store }), defineGame(t, { store })];
  await endRoom(game, await game.join());
  const mistyped = (game.id[0] === 'a' ? 'b' : 'a') + game.id.slice(1);
  for (const id of [mistyped, game.id.slice(0, -1)])
    await assert.rejects(game.join({ game: id }), { code: 'BAD_LINK' });
  await assert.rejects(other.join({ game: game.id }), { code: 'BAD_LINK' });
  store.saves.clear();
  await assert.rejects(game.join(), { code: 'LOST', message: /no longer has/ });
});

test("what a client sends in place of a game's id never reaches the store", async (t) => {
  const store = memoryStore();
  const { url, name } = defineGame(t, { store });
  for (const game of ['../games', '', 7, ['a'], { length: 24 }])
    await assert.rejects(new Client(url).create(name, { game }), /BAD_LINK/);
  assert.deepEqual([store.reads, store.saves.size], [[], 0]);
});

test('a ticking room is saved as it goes, though not at each tick, and as it ends', async (t) => {
  const store = memoryStore();
  const game = defineGame(t, { store, ticks: true });
  const ann = await game.join({ watch: true });
  await until(() => store.saves.get(game.id).version === 2);
  await until(() => ann.world.tickCount > 2 * store.saves.get(game.id).version);
  game.world.paused = true;
  const { tickCount } = game.world;
  await endRoom(game, ann);
  assert.ok((await game.join()).world.tickCount >= tickCount);
});
