// A room that the second release saved. Never update it, or these values, to fit the code.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { createWorld, defineSchema } from 'tickwire';
import { folderStore, hostSavedRoom } from 'tickwire/colyseus/storage';
import { readLog } from 'tickwire/sim';
import { createGame } from '../js/fixtures/format-2/game.js';
import { scratchFolder } from '../js/support/scratch.js';
import { Room, Server, WebSocketTransport } from './support/colyseus.js';
import { joinAt } from './support/linked.js';

const GAME = 'ba5d2f226a691b362b2271b8';

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
const rooms = [];
before(() => server.listen(0, '127.0.0.1'));
after(() => server.gracefullyShutdown(false));

/** Serves a copy of the save. Returns a function that joins it with a key. */
function serveSave(t, create, options) {
  const folder = scratchFolder(t, {});
  cpSync(new URL('../js/fixtures/format-2/rooms', import.meta.url), folder, { recursive: true });
  class Harbour extends Room {
    async onCreate({ game }) {
      const store = folderStore(folder);
      await hostSavedRoom(this, create(), { game, store, seats: 2, history: 5, ...options });
      rooms.push(this);
    }
  }
  server.define('harbour', Harbour);
  const url = `http://127.0.0.1:${transport.server.address().port}`;
  return (key, rest) => joinAt(t, url, 'harbour', create(), { game: GAME, key, ...rest });
}

async function endRoom(...visitors) {
  for (const { follower } of visitors) follower.close();
  await rooms.pop().disconnect();
}

test('a saved room opens with its seats, its history and the choice that it waits for', async (t) => {
  const join = serveSave(t, createGame, { requests: ['toll.pay'] });
  let history;
  const second = await join('the-second-captain', { onHistory: (logs) => (history = logs) });
  const first = await join('the-first-captain');
  assert.deepEqual([first.follower.player, second.follower.player], [0, 1]);
  assert.deepEqual(
    history.map((log) => readLog(log).events[0].type),
    ['ship.launch', 'ship.launch', 'ship.board'],
  );
  assert.equal(await second.send('toll.pay', { coins: 3 }), undefined);
  assert.equal(await first.send('toll.pay', { coins: 7 }), undefined);
  assert.equal(first.world.resource('Port').coins % 100, 21);
  await endRoom(first, second);
});

test('`migrate` brings a saved room to a new schema', async (t) => {
  const schema = defineSchema({
    requests: { 'toll.pay': { coins: 'u8' }, 'ship.board': { entityId: 'entity' } },
    components: { Ship: { title: 'string' } },
  });
  const dropped = ['Place', 'Cargo', 'Docked', 'Port', 'Plot', 'wind.changed', 'storm.broke'];
  const migrate = {
    ...Object.fromEntries(dropped.map((name) => [name, null])),
    Ship: ({ name }) => ({ title: `The ${name}` }),
  };
  const join = serveSave(t, () => createWorld({ schema }), { requests: ['toll.pay'], migrate });
  const first = await join('the-first-captain');
  assert.deepEqual([first.follower.player, first.world.get(1, 'Ship').title], [0, 'The Auk']);
  await endRoom(first);
});
