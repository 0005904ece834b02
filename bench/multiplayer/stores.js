// The stores that the load runs with. Each is cleared away when the process exits.
import { spawn } from 'node:child_process';
import { on } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/processes.js';
import { freePort } from '../../web/rooms/free-port.js';
import { openStore } from '../../web/rooms/open-store.js';

/** It is on the checkout's disk, as the system's temporary folder may be in memory. */
function scratchFolder() {
  mkdirSync(join(root, 'build'), { recursive: true });
  const folder = mkdtempSync(join(root, 'build/load-'));
  process.on('exit', () => rmSync(folder, { recursive: true, maxRetries: 5 }));
  return folder;
}

/** Like the folder, it flushes each write to the disk before it answers. */
async function startRedis() {
  const port = await freePort('127.0.0.1');
  const address = ['--bind', '127.0.0.1', '--port', `${port}`];
  const saving = ['--save', '', '--appendonly', 'yes', '--appendfsync', 'always'];
  const redis = spawn('redis-server', [...address, ...saving, '--dir', scratchFolder()]);
  process.prependListener('exit', () => redis.kill('SIGKILL'));
  for await (const [text] of on(redis.stdout, 'data', { close: ['end'] })) {
    if (text.includes('Ready to accept')) return `redis://127.0.0.1:${port}`;
  }
  throw new Error('redis-server did not start.');
}

export async function startStore(name) {
  if (name === 'folder') return openStore({ SAVES_FOLDER: scratchFolder() }).store;
  if (name === 'redis') return openStore({ REDIS_URL: await startRedis() }).store;
  return { read: async () => undefined, write: async () => true };
}
