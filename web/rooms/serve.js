import { isIPv6 } from 'node:net';
import { Server } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { RelayRoom } from '../arena/server/relay.js';
import { TacticsRoom } from '../tactics/server/room.js';
import { freePort } from './free-port.js';
import { openStore } from './open-store.js';

const LOOPBACK_FOR_WILDCARD = new Map([
  ['0.0.0.0', '127.0.0.1'],
  ['::', '::1'],
]);

/**
 * Serves the demos' rooms, with the settings in `env` that docs/guides/tactics.md lists. Returns the
 * server's `url`, the `proxy` option by which Vite gives it to pages, and `games` and `relays`,
 * which emit 'create' with each new room of tactics and of the arena. A `store` takes the place of
 * the one that `env` names.
 */
export async function serveRooms(env, store) {
  const { REDIS_URL, ROOMS_ADDRESS } = env;
  const host = env.DEMO_HOST || '127.0.0.1';
  if (REDIS_URL && !ROOMS_ADDRESS && LOOPBACK_FOR_WILDCARD.has(host)) {
    throw new Error(
      `Browsers cannot connect to ${host}. Set ROOMS_ADDRESS to a HOST:PORT they can.`,
    );
  }
  const port = Number(env.ROOMS_PORT || 0) === 0 ? await freePort(host) : Number(env.ROOMS_PORT);
  const reachable = LOOPBACK_FOR_WILDCARD.get(host) ?? host;
  const address = `${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`;

  const server = new Server({
    transport: new WebSocketTransport(),
    greet: false,
    // Any process can find a room, and then sends the client to the one that holds it.
    ...(REDIS_URL && {
      presence: new RedisPresence(REDIS_URL),
      driver: new RedisDriver(REDIS_URL),
      publicAddress: ROOMS_ADDRESS || address,
    }),
  });
  const saves = store ? { store } : openStore(env);
  const games = server.define('tactics', TacticsRoom, { store: saves.store });
  const relays = server.define('arena', RelayRoom);
  await server.listen(port, host);

  const url = `http://${address}`;
  const rewrite = (path) => path.slice('/rooms'.length);
  const proxy = { '/rooms/': { target: url, ws: true, rewrite } };
  const close = () => server.gracefullyShutdown(false).finally(saves.close);
  return { url, proxy, games, relays, close };
}
