import { fork } from 'node:child_process';
import { once } from 'node:events';
import { freePort } from '../web/rooms/free-port.js';

/**
 * Makes and serves the site in a process of its own, so that the demos need not wait for it.
 * Returns `ready`, `close`, and the `proxy` option by which Vite gives it to browsers as /docs/.
 */
export async function startSite() {
  const port = await freePort('127.0.0.1');
  const child = fork(new URL('server.js', import.meta.url), [port], { execArgv: [] });
  const ready = new Promise((resolve, reject) => {
    child.once('message', () => resolve());
    child.once('exit', () => reject(new Error('The manual was not built. The terminal says why.')));
  });
  // Each request reports a failure, and the demos carry on.
  ready.catch(() => {});
  const target = `http://127.0.0.1:${port}`;
  const proxy = { '/docs/': { target, ws: true, changeOrigin: true, bypass: () => ready } };
  return { proxy, ready, close: () => child.kill() && once(child, 'exit') };
}
