import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { test } from 'node:test';
import { followRoom } from 'tickwire/colyseus';
import { RegenerativeSimulation } from 'tickwire/sim';
import { Client, isCurrent } from './support/colyseus.js';
import { converge, createCounter, totalOf } from './support/counter.js';
import { openLine } from './support/line.js';
import { useLinkedServer } from './support/linked.js';
import { until } from './support/until.js';

const defineGame = useLinkedServer();
const add = (visitor, amount) => visitor.send('count.add', { amount });

for (const ways of [['up'], ['down'], ['up', 'down']]) {
  test(`after a stall ${ways.join(' and ')}, each request is answered, and applied once`, async (t) => {
    const game = defineGame(t);
    const [bob, ann] = [await game.join(), await game.joinByLine({ stallSeconds: 0.6 })];
    ann.line.stall(...ways);
    const answers = await Promise.all([1, -1, 10].map((amount) => add(ann, amount)));
    assert.deepEqual(answers, [
      undefined,
      { code: 'PREVENTED', reason: 'It only counts up.' },
      undefined,
    ]);
    assert.deepEqual(
      [ann.statuses.slice(0, 2), ann.follower.player],
      [['reconnecting', 'connected'], 1],
    );
    // The old connection now delivers the same requests.
    ann.line.flow();
    await until(() => game.room.clients.length === 2);
    assert.equal(totalOf(game), 11);
    await converge(game, ann, bob);
  });
}

test('requests made while the line is down wait for it, up to a limit', async (t) => {
  const game = defineGame(t);
  const [, ann] = [await game.join(), await game.joinByLine()];
  ann.line.isDown = true;
  ann.line.cut();
  await until(() => ann.follower.status === 'reconnecting');
  const answers = Array.from({ length: 32 }, () => add(ann, 1));
  assert.equal((await add(ann, 100)).code, 'DISCONNECTED');
  ann.line.isDown = false;
  assert.deepEqual(new Set(await Promise.all(answers)), new Set([undefined]));
  assert.equal(totalOf(ann), 32);
});

test('a request that has waited too long is DISCONNECTED, and is not sent later', async (t) => {
  const game = defineGame(t);
  const [, ann] = [await game.join(), await game.joinByLine({ timeoutSeconds: 6 })];
  ann.line.isDown = true;
  ann.line.cut();
  assert.equal((await add(ann, 1)).code, 'DISCONNECTED');
  await assert.rejects(game.join({ url: ann.line.url, timeoutSeconds: 0.2 }), {
    code: 'UNREACHABLE',
  });
  ann.line.isDown = false;
  await until(() => ann.follower.status === 'connected');
  await add(ann, 2);
  assert.equal(totalOf(game), 2);
});

test('a request whose answer the server has forgotten is DISCONNECTED, and not run again', async (t) => {
  const game = defineGame(t, { seats: undefined, authorize: () => true, limits: { burst: 200 } });
  const [, ann] = [await game.join(), await game.joinByLine({ stallSeconds: 60 })];
  ann.line.stall('down');
  const answer = add(ann, 1);
  await until(() => totalOf(game) === 1);
  // One connection stands in for 64 followers, who each make a move.
  const room = await new Client(game.url).joinById(game.id);
  room.onMessage('*', () => {});
  const send = (type, json) =>
    room.sendBytes(`tickwire.${type}`, Buffer.from(JSON.stringify(json)));
  for (let others = 0; others < 64; others++) {
    send('hello', { session: randomUUID() });
    send('request', [1, 'count.add', { amount: 100 }]);
  }
  await until(() => totalOf(game) === 6401);
  await room.leave();
  ann.line.cut();
  assert.equal((await answer).code, 'DISCONNECTED');
  await add(ann, 2);
  assert.equal(totalOf(game), 6403);
});

/** Follows over a line, by followRoom, a room that holds a dropped client's place. */
async function followByLine(t, options) {
  const onDrop = function (client) {
    this.allowReconnection(client, 'manual').catch(() => {});
  };
  const game = defineGame(t, { methods: { onDrop } });
  await game.join();
  const line = await openLine(t, Number(new URL(game.url).port));
  const room = await new Client(line.url).joinById(game.id);
  const view = new RegenerativeSimulation(createCounter());
  const statuses = [];
  const onStatus = (status) => statuses.push(status);
  const follower = await followRoom(room, view, { key: 'sixteen letters!', onStatus, ...options });
  return { game, line, room, world: view.world, follower, statuses };
}

test('followRoom shows a stall, and the end of it', async (t) => {
  const { line, room, follower, statuses } = await followByLine(t, { stallSeconds: 0.6 });
  line.stall('up', 'down');
  const answer = add(follower, 1);
  await until(() => follower.status === 'reconnecting');
  line.flow();
  assert.equal(await answer, undefined);
  await until(() => follower.status === 'connected');
  await room.leave();
  assert.deepEqual([statuses[0], statuses.at(-1)], ['reconnecting', 'ended']);
});

// The client of 0.16 does not reconnect by itself.
if (isCurrent) {
  test("followRoom goes on through the SDK's own reconnection", async (t) => {
    const ann = await followByLine(t);
    ann.room.reconnection.minUptime = 0;
    ann.line.stall('down');
    const applied = add(ann.follower, 1);
    await until(() => totalOf(ann.game) === 1);
    ann.line.cut();
    await until(() => ann.follower.status === 'reconnecting');
    assert.deepEqual([await add(ann.follower, 2), await applied], [undefined, undefined]);
    assert.deepEqual([totalOf(ann), ann.statuses], [3, ['reconnecting', 'connected']]);
    await ann.room.leave();
  });
}

test('a view whose animation never ends jumps to a snapshot, and follows on', async (t) => {
  const game = defineGame(t);
  const ann = await game.join({ backlog: 5 });
  const stop = ann.view.animate('count.add', { confirmed: () => new Promise(() => {}) });
  for (let logs = 0; logs < 5; logs++) await add(ann, 1);
  assert.equal(totalOf(ann), 0);
  stop();
  await add(ann, 1);
  await converge(game, ann);
  await add(ann, 1);
  assert.equal(totalOf(ann), 7);
});

test('a few large logs fill the backlog too', async (t) => {
  const game = defineGame(t);
  const ann = await game.join();
  ann.view.animate('count.roll', { confirmed: () => new Promise(() => {}) });
  for (const letter of 'abcde') {
    game.world.setResource('Notes', { text: letter.repeat(300_000) });
    game.host.input('count.roll');
  }
  await converge(game, ann);
});
