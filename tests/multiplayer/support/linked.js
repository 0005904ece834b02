// Games that clients reach by a link, on a real Colyseus server in this process.
import { randomUUID } from 'node:crypto';
import { after, before } from 'node:test';
import { hostRoom, joinRoom } from 'tickwire/colyseus';
import { hostSavedRoom } from 'tickwire/colyseus/storage';
import { RegenerativeSimulation } from 'tickwire/sim';
import { Client, Room, Server, WebSocketTransport } from './colyseus.js';
import { createCounter } from './counter.js';
import { openLine } from './line.js';

/** Joins until the test ends. `statuses` has what `onStatus` heard, and `error` why it ended. */
export async function joinAt(t, url, name, world, options) {
  const view = new RegenerativeSimulation(world);
  const visitor = { world, view, key: options?.key ?? randomUUID(), statuses: [] };
  const follower = await joinRoom(new Client(url), name, view, {
    key: visitor.key,
    onStatus(status, error) {
      visitor.statuses.push(status);
      visitor.error = error;
    },
    ...options,
  });
  t.after(() => follower.close());
  return Object.assign(visitor, { follower, send: follower.send.bind(follower) });
}

/** Runs a server for this file's tests. Returns a function that defines a game on it. */
export function useLinkedServer() {
  const transport = new WebSocketTransport();
  const server = new Server({ transport, greet: false, gracefullyShutdown: false });
  before(() => server.listen(0, '127.0.0.1'));
  after(() => server.gracefullyShutdown(false));
  let games = 0;

  /** With a `store`, it is saved. `game` has the `world`, `host` and `room` that opened last. */
  return function defineGame(
    t,
    { create = createCounter, methods, beforeHosting, ...options } = {},
  ) {
    const name = `linked${++games}`;
    const { port } = transport.server.address();
    const game = {
      name,
      url: `http://127.0.0.1:${port}`,
      errors: [],
      create,
      disposals: 0,
      /** The first to join makes the game, and the rest follow its link. */
      async join({ url = game.url, ...rest } = {}) {
        const visitor = await joinAt(t, url, name, create(), { game: game.id, ...rest });
        game.id ??= visitor.follower.game;
        return visitor;
      },
      async joinByLine(rest) {
        const line = await openLine(t, port);
        return Object.assign(await game.join({ url: line.url, ...rest }), { line });
      },
    };
    class LinkedRoom extends Room {
      async onCreate({ game: id }) {
        const world = game.create({ onError: (error) => game.errors.push(error) });
        const all = { requests: ['count.add', 'count.roll'], seats: 2, ...options };
        beforeHosting?.(this);
        const host = options.store
          ? await hostSavedRoom(this, world, { game: id, ...all })
          : hostRoom(this, world, all);
        Object.assign(game, { room: this, world, host });
      }
      onDispose() {
        if (this === game.room) game.disposals++;
      }
    }
    Object.assign(LinkedRoom.prototype, methods);
    server.define(name, LinkedRoom);
    return game;
  };
}
