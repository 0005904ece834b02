import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { freePort } from '../../../web/rooms/free-port.js';
import { scratchFolder } from '../../js/support/scratch.js';
import { Redis } from '../current/redis.js';

/** Runs a program until the test ends. Resolves once it prints `ready`, with that pattern's group. */
export async function startProgram(t, [command, ...args], ready, env) {
  const child = spawn(command, args, { env: { ...process.env, ...env } });
  const exited = once(child, 'exit');
  const kill = () => (child.kill('SIGKILL'), exited);
  t.after(kill);
  let output = '';
  const printed = new Promise((resolve) => {
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (text) => ready.test((output += text)) && resolve());
  });
  await Promise.race([printed, exited]);
  assert.match(output, ready);
  return { child, kill, found: ready.exec(output)[1] };
}

/** Starts a redis-server of the test's own. `start` starts it again, with its data, after `kill`. */
export async function startRedis(t) {
  const port = await freePort('127.0.0.1');
  const url = `redis://127.0.0.1:${port}`;
  const client = new Redis(url, { lazyConnect: true }).on('error', () => {});
  t.after(() => client.disconnect());
  const redis = { url, client };
  t.after(() => redis.kill());
  const settings = { bind: '127.0.0.1', port, dir: scratchFolder(t, {}), save: '' };
  // As the manual asks. By default Redis may answer a write that it has yet to append.
  const durable = { appendonly: 'yes', appendfsync: 'always' };
  const flags = Object.entries({ ...settings, ...durable }).flatMap(([name, value]) => [
    `--${name}`,
    `${value}`,
  ]);
  redis.start = async () =>
    Object.assign(redis, await startProgram(t, ['redis-server', ...flags], /Ready to accept/));
  return redis.start();
}
