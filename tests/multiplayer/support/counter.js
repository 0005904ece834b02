// A small game, and a real Colyseus server in this process, so that tests can see its worlds.
import assert from 'node:assert/strict';
import { after, before } from 'node:test';
import { createWorld, defineSchema } from 'tickwire';
import { hostRoom } from 'tickwire/colyseus';
import { Client, isCurrent, Room, Server, WebSocketTransport } from './colyseus.js';
import { follow } from './follow.js';
import { until } from './until.js';

export const schema = defineSchema({
  events: { 'count.changed': { total: 'i32' } },
  requests: {
    'count.add': { amount: 'i32', note: 'string?' },
    'count.addTwice': { $extends: 'count.add' },
    'count.roll': {},
    'count.break': {},
  },
  resources: { Count: { total: 'i32' }, Notes: { text: 'string' } },
});

const CONSENTED = 4000;

export const totalOf = ({ world }) => world.resource('Count').total;

export function createCounter(options) {
  const world = createWorld({ schema, seed: 7, ...options });
  const add = (amount) => {
    world.setResource('Count', { total: totalOf({ world }) + amount });
    world.emit('count.changed', world.resource('Count'));
  };
  world.handle('count.add', {
    raised: (event) => void (event.data.amount < 0 && event.prevent('It only counts up.')),
    apply: ({ data }) => add(data.amount),
  });
  world.handle('count.roll', { apply: () => add(world.random.int(1, 1_000_000)) });
  world.handle('count.break', {
    apply() {
      add(1);
      throw new Error('a secret of the rules');
    },
  });
  return world;
}

/** Waits until each client has the server's hash, and fails if the server had nothing to show. */
export async function converge(game, ...clients) {
  await until(() => clients.every(({ world }) => world.hash() === game.world.hash()));
  assert.notEqual(game.world.hash(), createCounter().hash());
}

/** Runs a server for this file's tests. Returns a function that makes a room on it. */
export function useServer() {
  const transport = new WebSocketTransport();
  const server = new Server({ transport, greet: false, gracefullyShutdown: false });
  before(() => server.listen(0, '127.0.0.1'));
  after(() => server.gracefullyShutdown(false));
  let games = 0;

  /** `game` gets its `world`, `host` and `room` when the first client joins. */
  return function defineGame(t, { create = createCounter, onCreate, ...options } = {}) {
    const name = `game${++games}`;
    const client = new Client(`http://127.0.0.1:${transport.server.address().port}`);
    const game = {
      client,
      errors: [],
      enter: () => client.joinOrCreate(name),
      join: async (options) => follow(t, await game.enter(), create(), options),
    };
    server.define(
      name,
      class extends Room {
        patchRate = null;
        async onCreate() {
          game.room = this;
          game.world = create({ onError: (error) => game.errors.push(error) });
          game.host = hostRoom(this, game.world, {
            requests: ['count.add', 'count.roll', 'count.break'],
            authorize: () => true,
            ...options,
          });
          await onCreate?.(game);
        }
        async onLeave(client, how) {
          const consented = isCurrent ? how === CONSENTED : how;
          if (!consented) await this.allowReconnection(client, 'manual').catch(() => {});
        }
        onDispose() {
          game.world.dispose();
        }
      },
    );
    return game;
  };
}
