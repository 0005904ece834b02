import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { freePort } from '../../web/rooms/free-port.js';
import { root } from '../js/support/modules.js';
import { scratchFolder } from '../js/support/scratch.js';
import { startProgram, startRedis } from './support/programs.js';
import { joinTactics } from './support/tactics.js';
import { until } from './support/until.js';

async function startServer(t, env) {
  const command = [process.execPath, join(root, 'web/tactics/server/main.js')];
  const settings = { DEMO_HOST: '', REDIS_URL: '', ROOMS_ADDRESS: '', ROOMS_PORT: '', ...env };
  const { found: url, kill } = await startProgram(t, command, /rooms: (\S+)\n/, settings);
  return { url, kill };
}

async function playRound({ azure, ember }) {
  const { round } = azure.world.resource('Battle');
  assert.equal(await azure.send('turn.end'), undefined);
  assert.equal(await ember.send('turn.end'), undefined);
  assert.equal(ember.world.resource('Battle').round, round + 1);
  await until(() => azure.world.resource('Battle').round === round + 1);
}

test('a killed server takes its games up from its folder, and the bot plays on', async (t) => {
  const servers = [];
  t.after(() => Promise.all(servers.map((server) => server.kill())));
  const env = { ROOMS_PORT: await freePort('127.0.0.1'), SAVES_FOLDER: scratchFolder(t, {}) };
  servers.push(await startServer(t, env));
  const azure = await joinTactics(t, servers[0].url, { roomOptions: { bot: true } });
  assert.equal(await azure.send('turn.end'), undefined);
  await servers[0].kill();
  await until(() => azure.follower.status === 'reconnecting');

  servers.push(await startServer(t, env));
  await until(() => azure.view.waiting || azure.world.resource('Battle').round === 2);
  assert.deepEqual([azure.follower.player, azure.follower.seats], [0, ['here', 'here']]);
});

test('with Redis, rooms spread over two processes, and their games outlive either', async (t) => {
  const { url: REDIS_URL } = await startRedis(t);
  const doomed = await startServer(t, { REDIS_URL });
  const survivor = await startServer(t, { REDIS_URL });

  // A new room goes to the process that has fewest.
  const games = new Map();
  await until(async () => {
    const azure = await joinTactics(t, survivor.url);
    const ember = await joinTactics(t, survivor.url, { game: azure.follower.game });
    games.set(azure.port(), { azure, ember });
    return games.size === 2;
  });
  for (const game of games.values()) await playRound(game);

  await doomed.kill();
  for (const game of games.values()) {
    await playRound(game);
    assert.equal(game.azure.port(), new URL(survivor.url).port);
    const watcher = await joinTactics(t, survivor.url, { game: game.azure.follower.game });
    assert.deepEqual([watcher.follower.player, watcher.world.resource('Battle').round], [null, 3]);
  }
});
