import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { test } from 'node:test';
import { freePort } from '../../web/rooms/free-port.js';
import { root } from '../js/support/modules.js';
import { joinTactics } from './support/tactics.js';
import { until } from './support/until.js';

/** Starts a program, and waits for it to print `ready`. Returns it, and the pattern's group. */
async function start(children, [command, ...args], ready, env) {
  const child = spawn(command, args, { cwd: root, env: { PATH: process.env.PATH, ...env } });
  await once(child, 'spawn');
  children.unshift(child);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  await until(() => ready.test(output) || child.exitCode !== null);
  assert.match(output, ready);
  return { child, url: ready.exec(output)[1] };
}

test('with Redis, rooms spread over two processes, and outlive the other one', async (t) => {
  const children = [];
  t.after(() => children.forEach((child) => child.kill('SIGKILL')));
  const port = await freePort('127.0.0.1');
  const redis = ['redis-server', '--bind', '127.0.0.1', '--port', `${port}`, '--save', ''];
  await start(children, redis, /Ready to accept/);
  const startServer = () =>
    start(children, [process.execPath, 'web/tactics/server/main.js'], /rooms: (\S+)\n/, {
      REDIS_URL: `redis://127.0.0.1:${port}`,
    });
  const [doomed, survivor] = [await startServer(), await startServer()];

  // Every game is made through one process, and joined through the other.
  const games = new Map();
  const portOf = (url) => new URL(url).port;
  await until(async () => {
    const azure = await joinTactics(t, doomed.url);
    const ember = await joinTactics(t, survivor.url, azure.room.roomId);
    games.set(portOf(azure.room.connection.transport.ws.url), { azure, ember });
    return games.size === 2;
  });

  async function playRound({ azure, ember }) {
    const { round } = azure.world.resource('Battle');
    assert.equal(await azure.send('turn.end'), undefined);
    assert.equal(await ember.send('turn.end'), undefined);
    assert.equal(ember.world.resource('Battle').round, round + 1);
    await until(() => azure.world.hash() === ember.world.hash());
  }
  const [lost, kept] = [doomed, survivor].map(({ url }) => games.get(portOf(url)));
  await playRound(lost);
  await playRound(kept);

  doomed.child.kill('SIGKILL');
  await lost.azure.left;
  assert.equal((await lost.azure.send('turn.end')).code, 'DISCONNECTED');
  await playRound(kept);
  const watcher = await joinTactics(t, survivor.url, kept.azure.room.roomId);
  assert.equal(watcher.world.hash(), kept.azure.world.hash());
  assert.equal(await (await joinTactics(t, survivor.url)).send('turn.end'), undefined);
});
