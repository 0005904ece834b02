import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { handOf, joinTactics, serveTactics, unitOf } from './support/tactics.js';
import { until } from './support/until.js';

let server;
before(async () => (server = await serveTactics()));
after(() => server.close());

async function fullTable(t) {
  const azure = await joinTactics(t, server.url);
  const join = (options) => joinTactics(t, server.url, { game: azure.follower.game, ...options });
  return { azure, ember: await join(), watcher: await join(), join, world: server.room.host.world };
}

const reason = async (reply) => (await reply)?.reason;
const faces = (client, side) =>
  handOf(client, side).map((card) => client.world.get(card, 'Face')?.kind);

test('it listens on loopback, seats the first two, and shows each only its own hand', async (t) => {
  assert.equal(new URL(server.url).hostname, '127.0.0.1');
  const { azure, ember, watcher, world } = await fullTable(t);
  const seen = [azure, ember, watcher].map((client) => [
    client.follower.player,
    faces(client, 'azure'),
    faces(client, 'ember'),
  ]);
  const hidden = [undefined, undefined];
  assert.deepEqual(seen, [
    [0, faces({ world }, 'azure'), hidden],
    [1, hidden, faces({ world }, 'ember')],
    [null, hidden, hidden],
  ]);
});

test("nobody can make the other player's move", async (t) => {
  const { azure, ember, watcher, world } = await fullTable(t);
  const move = (side, to) => ['unit.move', { entityId: unitOf(azure, side, 'knight'), to }];
  const [azures, embers] = [move('azure', { x: 2, y: 3 }), move('ember', { x: 5, y: 3 })];
  const before = world.hash();
  assert.equal(await reason(ember.send(...azures)), 'It is not your turn.');
  assert.equal(await reason(ember.send(...embers)), 'It is not your turn.');
  assert.equal(await reason(ember.send('turn.end')), 'It is not your turn.');
  assert.equal(await reason(watcher.send(...azures)), 'You are only watching.');
  assert.equal(await reason(azure.send(...embers)), "It is the other side's turn.");
  assert.equal((await azure.send('unit.order', { entityId: 1 })).code, 'NOT_LISTED');
  assert.equal(world.hash(), before);

  assert.equal(await azure.send(...azures), undefined);
  assert.equal(await azure.send('turn.end'), undefined);
  assert.equal(await ember.send(...embers), undefined);
  await until(() =>
    [azure, ember, watcher].every(
      (client) => client.world.get(embers[1].entityId, 'Position').x === 5,
    ),
  );
});

test('a player may restart once the battle is won, or with no opponent', async (t) => {
  const { azure, ember, watcher, world } = await fullTable(t);
  assert.equal(await reason(azure.send('battle.restart')), 'Finish this battle first.');
  world.setResource('Battle', { winner: 'azure' });
  assert.equal(await reason(watcher.send('battle.restart')), 'You are only watching.');
  assert.equal(await ember.send('battle.restart'), undefined);
  assert.equal(ember.world.resource('Battle').winner, undefined);
  await ember.follower.leaveSeat();
  await until(() => watcher.follower.player === 1);
  await watcher.follower.leaveSeat();
  await until(() => azure.follower.seats[1] === 'free');
  assert.equal(await azure.send('battle.restart'), undefined);
});

test('a seat is held for a player who has gone, who can come back to a tribute', async (t) => {
  const { azure, ember, watcher, join, world } = await fullTable(t);
  ember.follower.close();
  await until(() => watcher.follower.seats[1] === 'away');
  assert.equal((await join()).follower.player, null);
  assert.equal(await reason(azure.send('battle.restart')), 'Finish this battle first.');

  const [entityId] = handOf(azure, 'azure');
  world.set(entityId, 'Face', { kind: 'tribute' });
  assert.equal(await azure.send('card.play', { entityId }), undefined);
  assert.equal((await azure.send('turn.end')).code, 'WAITING');
  const back = await join({ key: ember.key });
  assert.deepEqual(back.view.waiting, { player: 1, request: 'unit.offer' });
  const mage = unitOf(back, 'ember', 'mage');
  assert.equal(await back.send('unit.offer', { entityId: mage }), undefined);
  assert.equal(back.world.get(mage, 'Health').hp, 3);
});

test('the bot keeps its seat, answers a tribute and takes its turn', async (t) => {
  const azure = await joinTactics(t, server.url, { roomOptions: { bot: true } });
  const watcher = await joinTactics(t, server.url, { game: azure.follower.game });
  assert.equal(watcher.follower.player, null);
  const { world } = server.room.host;
  const [entityId] = handOf(azure, 'azure');
  world.set(entityId, 'Face', { kind: 'tribute' });
  for (const card of handOf(azure, 'ember')) world.set(card, 'Face', { kind: 'volley' });
  assert.equal(await azure.send('card.play', { entityId }), undefined);
  await until(() => !azure.view.waiting);
  assert.equal(await azure.send('turn.end'), undefined);
  await until(() => azure.world.resource('Battle').round === 2);
  assert.equal(handOf(azure, 'ember').length, 1);
  assert.equal(await azure.send('battle.restart'), undefined);
});

test('whoever reopens a saved game cannot put a bot in it', async (t) => {
  const { follower, key } = await joinTactics(t, server.url);
  follower.close();
  await server.room.disconnect();
  const back = await joinTactics(t, server.url, {
    game: follower.game,
    key,
    roomOptions: { bot: true },
  });
  assert.deepEqual(back.follower.seats, ['here', 'free']);
});

test('no two rooms roll alike, whatever seed or store a client asks for', async (t) => {
  const firstRolls = async () => {
    await joinTactics(t, server.url, { roomOptions: { seed: 1, store: {} } });
    const { random } = server.room.host.world;
    return [random.float(), random.float()];
  };
  assert.notDeepEqual(await firstRolls(), await firstRolls());
});
