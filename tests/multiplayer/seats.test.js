import assert from 'node:assert/strict';
import { test } from 'node:test';
import { followRoom, joinRoom } from 'tickwire/colyseus';
import { readLog, RegenerativeSimulation } from 'tickwire/sim';
import { assertError, assertFails } from '../js/support/assert-error.js';
import { Client } from './support/colyseus.js';
import { converge, createCounter, totalOf } from './support/counter.js';
import { useLinkedServer } from './support/linked.js';
import { until } from './support/until.js';

const defineGame = useLinkedServer();
const playersOf = (...visitors) => visitors.map(({ follower }) => follower.player);

test('the first to come are seated, rules learn who sent a request, and the rest watch', async (t) => {
  const game = defineGame(t);
  const [ann, bob, eve] = [await game.join(), await game.join(), await game.join()];
  const senders = [];
  game.world.listen('count.roll', () => senders.push(game.world.currentEvent.sender));
  await bob.send('count.roll');
  await ann.send('count.roll');
  const refusal = { code: 'UNAUTHORIZED', reason: 'You are only watching.' };
  assert.deepEqual(await eve.send('count.roll'), refusal);
  assert.deepEqual(senders, [1, 0]);
  assert.deepEqual(playersOf(ann, bob, eve), [0, 1, null]);
  assert.deepEqual(Array.from(game.room.clients, game.host.playerOf, game.host), [0, 1, null]);
  await converge(game, ann, bob, eve);
});

test('a seat waits for its key, and everyone hears that its holder is away', async (t) => {
  const [onServer, onClient] = [[], []];
  const game = defineGame(t, { onSeats: (seats) => onServer.push(`${seats}`) });
  const ann = await game.join();
  const bob = await game.join({ onSeats: (seats, player) => onClient.push(`${seats} ${player}`) });
  ann.follower.close();
  await until(() => bob.follower.seats[0] === 'away');
  const [eve, annAgain] = [await game.join(), await game.join({ key: ann.key })];
  assert.deepEqual(playersOf(eve, annAgain), [null, 0]);
  await until(() => onClient.length === 3);
  assert.deepEqual(onServer, ['here,free', 'here,here', 'away,here', 'here,here']);
  assert.deepEqual(onClient, ['here,here 1', 'away,here 1', 'here,here 1']);
});

test("a page's key is kept in localStorage, and a page that may not use that still plays", async (t) => {
  const items = new Map();
  const localStorage = { getItem: items.get.bind(items), setItem: items.set.bind(items) };
  Object.assign(globalThis, { document: {}, localStorage });
  t.after(() => (delete globalThis.document, delete globalThis.localStorage));
  const game = defineGame(t);
  const open = () => game.join({ key: undefined });
  const [first, second] = [await open(), await open()];
  localStorage.getItem = () => assert.fail('Storage is turned off.');
  assert.deepEqual(playersOf(first, second, await open()), [0, 0, 1]);
});

test('a freed seat goes to the first watcher who wants it, and not back to its holder', async (t) => {
  const game = defineGame(t, { seats: 1 });
  const [ann, idle] = [await game.join(), await game.join({ watch: true })];
  const [bob, eve] = [await game.join(), await game.join()];
  ann.follower.leaveSeat();
  await until(() => bob.follower.player === 0);
  assert.equal(await bob.send('count.roll'), undefined);
  game.host.unseat(0);
  await until(() => `${playersOf(ann, idle, bob, eve)}` === ',,,0');
  assert.equal((await bob.send('count.roll')).code, 'UNAUTHORIZED');
  await converge(game, ann, idle, bob, eve);
});

test('the host can keep a seat for itself, or move a key to another', async (t) => {
  const game = defineGame(t, { seats: 3 });
  const ann = await game.join();
  game.host.seat(1);
  game.host.seat(2, ann.key);
  const bob = await game.join();
  await until(() => ann.follower.player === 2);
  assert.deepEqual([bob.follower.player, game.host.seats], [0, ['here', 'here', 'here']]);
  assertFails(() => game.host.seat(3), 'INVALID_ARGUMENT', 'from 0 to 2');
});

test('with keyOf, a seat belongs to an account, whatever key a client sends', async (t) => {
  const game = defineGame(t, {
    methods: { onAuth: (client, { account }) => ({ account }) },
    keyOf: ({ auth }) => auth.account,
  });
  const ann = await game.join({ roomOptions: { account: 'ann' } });
  const guest = await game.join({ key: ann.key });
  const phone = await game.join({ roomOptions: { account: 'ann' } });
  assert.deepEqual(playersOf(ann, guest, phone), [0, null, 0]);
  await assert.rejects(game.join({ roomOptions: { account: 7 } }), { code: 'CLOSED' });
  assertError(game.errors[0], 'INVALID_ARGUMENT', 'keyOf');
});

test("a key's fifth connection closes its first, for good", async (t) => {
  const game = defineGame(t);
  const first = await game.join();
  for (let tabs = 1; tabs < 5; tabs++) await game.join({ key: first.key });
  await until(() => first.error);
  assert.deepEqual([first.statuses, first.error.code], [['ended'], 'CLOSED']);
  assert.deepEqual(game.host.seats, ['here', 'free']);
});

test('followRoom takes a seat with a key, and watches without one', async (t) => {
  const game = defineGame(t);
  await game.join();
  const follow = async (options) => {
    const room = await new Client(game.url).joinById(game.id);
    t.after(() => room.leave());
    return followRoom(room, new RegenerativeSimulation(createCounter()), options);
  };
  assert.equal((await follow()).player, null);
  assert.equal((await follow({ key: 'sixteen letters!' })).player, 1);
});

test("a prevented request is in its sender's logs alone", async (t) => {
  const game = defineGame(t);
  const logs = [[], [], []];
  const visitors = [];
  for (const list of logs) visitors.push(await game.join({ onReplayed: (log) => list.push(log) }));
  assert.equal((await visitors[0].send('count.add', { amount: -1 })).code, 'PREVENTED');
  await visitors[0].send('count.add', { amount: 2 });
  await converge(game, ...visitors);
  const amounts = logs.map((list) => list.map((log) => readLog(log).events[0].data.amount));
  assert.deepEqual(amounts, [[-1, 2], [2], [2]]);
});

test('a late joiner gets the latest logs, until a restore ends that history', async (t) => {
  const game = defineGame(t, { history: 2 });
  const ann = await game.join();
  const start = game.world.snapshot();
  for (const amount of [1, 2, -1, 3]) await ann.send('count.add', { amount });
  game.host.tick();
  const heard = [];
  const onHistory = (logs) => heard.push(logs.map((log) => readLog(log).events[0].data.amount));
  assert.equal(totalOf(await game.join({ onHistory })), 6);
  game.world.restore(start);
  await until(() => heard.length === 2);
  assert.deepEqual(heard, [[2, 3], []]);
});

test('a full game turns a watcher away, but not a player who returns', async (t) => {
  const game = defineGame(t, { seats: 1, watchers: 1 });
  const [ann] = [await game.join(), await game.join()];
  ann.follower.close();
  await assert.rejects(game.join(), { name: 'RoomError', code: 'FULL' });
  assert.deepEqual(playersOf(await game.join({ key: ann.key })), [0]);
});

test("a room at Colyseus's maxClients is FULL too", async (t) => {
  const game = defineGame(t);
  await game.join();
  game.room.maxClients = 2;
  await game.join();
  await assert.rejects(game.join(), { code: 'FULL' });
});

test("a mistyped link, or another game's, is BAD_LINK", async (t) => {
  const [game, other] = [defineGame(t), defineGame(t)];
  await other.join();
  for (const id of ['nowhere', '', '../create/x', other.id])
    await assert.rejects(game.join({ game: id }), { code: 'BAD_LINK' });
});

test('a room that ends with no save is LOST to those who were in it', async (t) => {
  const game = defineGame(t);
  const ann = await game.join();
  await game.room.disconnect();
  assert.equal((await ann.send('count.roll')).code, 'DISCONNECTED');
  assert.deepEqual([ann.statuses, ann.error.code], [['reconnecting', 'ended'], 'LOST']);
});

test('a client that onAuth turns away is REFUSED', async (t) => {
  const game = defineGame(t, { methods: { onAuth: () => false } });
  await assert.rejects(game.join(), { code: 'REFUSED' });
});

test('joinRoom names the argument that is wrong', async () => {
  const [client, view] = [new Client(), new RegenerativeSimulation(createCounter())];
  for (const [options, message] of [
    [{ key: 'short' }, /16 to 128/],
    [{ game: null }, /`game` must be a string/],
    [{ stallSeconds: 0 }, /stallSeconds/],
    [{ room: 'a' }, /no option 'room'/],
  ])
    await assert.rejects(joinRoom(client, 'any', view, options), { message });
  await assert.rejects(joinRoom('http://127.0.0.1', 'any', view), /joinRoom's client/);
});
