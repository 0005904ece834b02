import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { createWorld } from '../../web/tactics/build/tactics.js';
import { createSecretWorld } from '../../web/tactics/server/secret-world.js';
import { serveRooms } from '../../web/rooms/serve.js';
import { joinTactics, unitOf } from './support/tactics.js';
import { until } from './support/until.js';

let server, world;
before(async () => {
  server = await serveRooms({});
  server.games.on('create', (room) => (world = room.host.world));
});
after(() => server.close());

async function fullTable(t) {
  const azure = await joinTactics(t, server.url);
  const join = () => joinTactics(t, server.url, azure.room.roomId);
  return { azure, ember: await join(), watcher: await join(), join };
}

const reason = async (reply) => (await reply)?.reason;

test('it listens on loopback, seats the first two, and lets the rest watch', async (t) => {
  assert.equal(new URL(server.url).hostname, '127.0.0.1');
  const { azure, ember, watcher } = await fullTable(t);
  const sides = [azure, ember, watcher].map((client) => client.seats.yours);
  assert.deepEqual(sides, ['azure', 'ember', undefined]);
});

test("nobody can make the other player's move", async (t) => {
  const { azure, ember, watcher } = await fullTable(t);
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
    [azure, ember, watcher].every((client) => client.world.hash() === world.hash()),
  );
});

test('a player may restart once the battle is won, or with no opponent', async (t) => {
  const { azure, ember, watcher } = await fullTable(t);
  assert.equal(await reason(azure.send('battle.restart')), 'Finish this battle first.');
  world.setResource('Battle', { winner: 'azure' });
  assert.equal(await reason(watcher.send('battle.restart')), 'You are only watching.');
  assert.equal(await ember.send('battle.restart'), undefined);
  assert.equal(ember.world.resource('Battle').winner, undefined);
  await ember.room.leave();
  assert.equal(await azure.send('battle.restart'), undefined);
});

test('a seat is held for a player who drops, and freed by one who leaves', async (t) => {
  const { azure, ember, watcher, join } = await fullTable(t);
  await ember.room.leave(false);
  await until(() => watcher.seats.ember === 'away');
  assert.equal((await join()).seats.yours, undefined);
  assert.equal(await reason(azure.send('battle.restart')), 'Finish this battle first.');
  await azure.room.leave();
  assert.equal((await join()).seats.yours, 'azure');
});

test('no two rooms roll alike, whatever seed a client asks for', async (t) => {
  const firstRolls = async () => {
    await joinTactics(t, server.url);
    return [world.random.float(), world.random.float()];
  };
  assert.notDeepEqual(await firstRolls(), await firstRolls());
});

test('even with the random state, a player cannot tell the rolls after an attack', () => {
  const [secret, copy] = [createSecretWorld(), createWorld()];
  const entityId = unitOf({ world: secret }, 'azure', 'ranger');
  secret.emit('unit.move', { entityId, to: { x: 5, y: 1 } });
  const start = secret.snapshot();
  const rollsAfterAttack = (world) =>
    Array.from({ length: 8 }, () => {
      world.restore(start);
      assert.ok(
        world.emit('unit.attack', { entityId, targetId: unitOf({ world }, 'ember', 'mage') }),
      );
      return world.random.float();
    });
  assert.equal(new Set(rollsAfterAttack(copy)).size, 1);
  assert.ok(new Set(rollsAfterAttack(secret)).size > 1);
});
