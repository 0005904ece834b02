import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { Client, Protocol } from 'colyseus.js';
import { serveRooms } from '../../web/rooms/serve.js';
import { until } from './support/until.js';

let server, relay;
before(async () => {
  server = await serveRooms({});
  server.relays.on('create', (room) => (relay = room));
});
after(() => server?.close());

/** `packets` has each that arrives as [from, ...bytes], and `left` the code it was closed with. */
async function join(t, roomId) {
  const client = new Client(server.url);
  const room = await (roomId ? client.joinById(roomId) : client.create('arena'));
  const peer = {
    room,
    packets: [],
    send: (to, ...bytes) => room.sendBytes(to, Uint8Array.from(bytes)),
  };
  room.onMessage('seats', (seating) => Object.assign(peer, seating));
  room.onMessage('*', (from, bytes) => peer.packets.push([from, ...bytes]));
  room.onLeave((code) => (peer.left = code));
  t.after(() => room.connection.isOpen && room.leave());
  await until(() => peer.seats);
  return peer;
}

async function joinMany(t, count) {
  const peers = [await join(t)];
  while (peers.length < count) peers.push(await join(t, peers[0].room.roomId));
  return peers;
}

test('a packet reaches the peer that it is for, under the number of its true sender', async (t) => {
  const [azure, ember, watcher, another] = await joinMany(t, 4);
  assert.deepEqual([azure.player, ember.player, watcher.player], [0, 1, undefined]);
  for (const nowhere of [2, 3, 99, -1]) watcher.send(nowhere, 9);
  watcher.send(0, 1);
  await until(() => azure.packets.length > 0);
  for (const to of [1, 2, 3]) azure.send(to, 7, to);
  await until(() => [ember, watcher, another].every(({ packets }) => packets.length > 0));
  assert.deepEqual(
    [azure, ember, watcher, another].map(({ packets }) => packets),
    [[[2, 1]], [[0, 7, 1]], [[0, 7, 2]], [[0, 7, 3]]],
  );
});

test('a client that sends junk is disconnected, and the match goes on', async (t) => {
  const [azure, ember] = await joinMany(t, 2);
  const JUNK = [
    (room) => room.sendBytes(0, new Uint8Array(1201)),
    (room) => room.sendBytes(0.5, new Uint8Array(1)),
    (room) => room.sendBytes('seats', new Uint8Array(1)),
    (room) => room.send(0, { length: 1 }),
    (room) => room.send(0),
    (room) => room.send('*', 0),
    (room) => room.send('x'.repeat(500), 1),
    (room) => room.send('__no_message_handler', 'x'.repeat(500)),
    (room) => room.connection.send(Uint8Array.of(Protocol.ROOM_DATA_BYTES)),
  ];
  for (const send of JUNK) {
    const visitor = await join(t, azure.room.roomId);
    send(visitor.room);
    await until(() => visitor.left);
    assert.equal(visitor.left, 4400, `${send}`);
  }
  ember.send(0, ...new Uint8Array(1200));
  await until(() => azure.packets.length > 0);
  assert.deepEqual(azure.packets, [[1, ...new Uint8Array(1200)]]);
});

test("packets past a second's allowance are dropped, and cost no other sender theirs", async (t) => {
  const [azure, ember, watcher] = await joinMany(t, 3);
  const [everySecond] = relay.clock.delayed;
  relay.clock.clear(); // the test says when the second is over
  for (let i = 0; i < 600; i++) watcher.send(0, 1);
  watcher.send(1, 1);
  await until(() => ember.packets.length > 0);
  ember.send(0, 2);
  await until(() => azure.packets.at(-1)?.[0] === 1);
  assert.equal(azure.packets.length, 501);

  everySecond.execute();
  watcher.send(0, 3);
  await until(() => azure.packets.length > 501);
  assert.deepEqual(azure.packets.at(-1), [2, 3]);
});

test('a seat is held after a drop, and freed by leaving', async (t) => {
  const [azure, ember] = await joinMany(t, 2);
  await ember.room.leave(false);
  await until(() => azure.seats[1] === 'away');
  assert.equal((await join(t, azure.room.roomId)).player, undefined);

  const returned = await new Client(server.url).reconnect(ember.room.reconnectionToken);
  const seating = await new Promise((resolve) => returned.onMessage('seats', resolve));
  assert.deepEqual(seating, { seats: ['here', 'here'], player: 1 });
  await returned.leave();
  await until(() => azure.seats[1] === 'free');
  assert.equal((await join(t, azure.room.roomId)).player, 1);
});
