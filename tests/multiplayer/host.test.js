import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hostRoom } from 'tickwire/colyseus';
import { GenerativeSimulation, readLog, record } from 'tickwire/sim';
import { assertFails } from '../js/support/assert-error.js';
import { Client, isCurrent } from './support/colyseus.js';
import { converge, createCounter, totalOf } from './support/counter.js';
import { useLinkedServer } from './support/linked.js';
import { until } from './support/until.js';

const defineGame = useLinkedServer();

test('a bot answers from onInput with the move that its search liked, and no client hears the search', async (t) => {
  const inputs = [];
  const game = defineGame(t, {
    onInput({ type, data, player, outcome }) {
      inputs.push([type, data.amount, player, outcome.prevented]);
      if (player !== 0 || outcome.prevented) return;
      const { host } = game;
      const totalAfter = (amount) =>
        host.explore(() => (host.input('count.add', { amount }, { player: 1 }), totalOf(host)));
      const amount = [1, 2, 3, 4].find((amount) => totalAfter(amount) % 5 === 0);
      host.input('count.add', { amount }, { player: 1 });
    },
  });
  const logs = [];
  const ann = await game.join({ onReplayed: (log) => logs.push(log) });
  await ann.send('count.add', { amount: -1 });
  await ann.send('count.add', { amount: 2 });
  await until(() => totalOf(ann) === 5);
  assert.deepEqual(inputs, [
    ['count.add', -1, 0, true],
    ['count.add', 2, 0, false],
    ['count.add', 3, 1, false],
  ]);
  assert.deepEqual([logs.length, game.errors], [3, []]);
});

test('an onInput that throws or rejects is reported, and the move stands', async (t) => {
  const failures = [() => JSON.parse('{'), async () => JSON.parse('{')];
  const game = defineGame(t, { onInput: () => failures.shift()() });
  const ann = await game.join();
  for (const amount of [1, 2]) assert.equal(await ann.send('count.add', { amount }), undefined);
  assert.deepEqual([totalOf(ann), game.errors.length], [3, 2]);
});

test("the host's preview shows the next roll, and a client's does not", async (t) => {
  const game = defineGame(t, { previews: ['count.roll'] });
  const ann = await game.join();
  const rollIn = ({ log }) => readLog(log).events[0].children[0].data.total;
  const guessed = rollIn(await ann.follower.preview('count.roll'));
  const foreseen = rollIn(game.host.preview('count.roll'));
  assert.equal(totalOf(game), 0);
  await ann.send('count.roll');
  assert.equal(totalOf(ann), foreseen);
  assert.notEqual(guessed, foreseen);
});

test('a preview is refused as its request would be, and where the room does not list it', async (t) => {
  const game = defineGame(t, {
    previews: ['count.add'],
    authorize: (client, name, { amount }) => amount !== 13,
    limits: { perSecond: 1, burst: 10 },
  });
  const { follower } = await game.join();
  const codeOf = async (...request) => (await follower.preview(...request)).refusal?.code;
  assert.equal(await codeOf('count.roll'), 'NOT_LISTED');
  assert.equal(await codeOf('count.add', { amount: 13 }), 'UNAUTHORIZED');
  assert.equal(await codeOf('count.add', { amount: -1 }), 'PREVENTED');
  const burst = Array.from({ length: 12 }, () => codeOf('count.add', { amount: 1 }));
  assert.deepEqual([...new Set(await Promise.all(burst))], [undefined, 'TOO_FAST']);
  assert.equal(totalOf(game), 0);
});

test('nothing else may drive a world while its room lasts', async (t) => {
  const game = defineGame(t);
  const ann = await game.join();
  assertFails(() => new GenerativeSimulation(game.world), 'WRONG_MODE', 'hosting');
  assertFails(() => record(game.world), 'WRONG_MODE', 'hosting');
  assert.equal(await ann.send('count.roll'), undefined);
  await converge(game, ann);
  await game.room.disconnect();
  assert.equal(new GenerativeSimulation(game.world).input('count.roll').prevented, false);
});

test("the room's own messages reach their handlers, and the rest onOtherMessage", async (t) => {
  const heard = [];
  const game = defineGame(t, { onOtherMessage: (client, ...message) => heard.push(message) });
  await game.join();
  game.room.onMessage('chat', (client, text) => heard.push(text));
  const room = await new Client(game.url).joinById(game.id);
  room.send('chat', 'hello');
  room.send('wave', 2);
  await until(() => heard.length === 2);
  assert.deepEqual(heard, ['hello', ['wave', 2]]);
  await room.leave();
});

test("a room's own handler of '*' hears the other messages", async (t) => {
  const heard = [];
  // From 0.17, handlers add up, and the host's own would disconnect the client.
  const game = defineGame(t, {
    ...(isCurrent && { onOtherMessage() {} }),
    beforeHosting: (room) => room.onMessage('*', (client, type) => heard.push(type)),
  });
  await game.join();
  const room = await new Client(game.url).joinById(game.id);
  for (const type of ['wave', 'bow']) room.send(type);
  await until(() => heard.length === 2);
  assert.deepEqual(heard, ['wave', 'bow']);
  await room.leave();
});

test('a client that asks for the state without a proper hello is disconnected', async (t) => {
  const game = defineGame(t);
  await game.join();
  const hello = (text) => (room) => room.sendBytes('tickwire.hello', Buffer.from(text));
  for (const send of [
    (room) => room.send('tickwire.sync'),
    (room) => room.send('tickwire.hello', { session: 'x'.repeat(16) }),
    hello('{'),
    hello(JSON.stringify({ session: 'x'.repeat(16), key: true })),
  ]) {
    const room = await new Client(game.url).joinById(game.id);
    send(room);
    assert.equal(await new Promise((resolve) => room.onLeave(resolve)), 4400);
  }
  assert.deepEqual(game.host.seats, ['here', 'free']);
});

test('hostRoom names the option that is wrong', () => {
  for (const [options, mention] of [
    [{}, 'authorize'],
    [{ seats: 64 }, 'from 1 to 63'],
    [{ seats: 2, history: -1 }, 'history'],
    [{ seats: 2, previews: 'count.add' }, 'previews'],
    [{ seats: 2, onInput: true }, 'onInput'],
    [{ authorize: () => true, watchers: 3 }, 'needs the option `seats`'],
  ]) {
    const host = () => hostRoom({}, createCounter(), { requests: [], ...options });
    assertFails(host, 'INVALID_ARGUMENT', mention);
  }
});
