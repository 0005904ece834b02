import { once } from 'node:events';
import { createServer } from 'node:net';

/** For a server that must know its port before it listens. */
export async function freePort(host) {
  const probe = createServer().listen(0, host);
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}
