import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorld, defineSchema } from 'tickwire';
import { folderStore } from 'tickwire/colyseus/storage';
import { readLog } from 'tickwire/sim';
import { scratchFolder } from '../js/support/scratch.js';
import { useLinkedServer } from './support/linked.js';
import { until } from './support/until.js';

const defineGame = useLinkedServer();

const schema = defineSchema({
  components: { Card: { owner: 'u8' }, Face: { $secret: true, name: 'string' } },
  resources: { Table: { given: 'i32' } },
  requests: {
    'card.draw': {},
    'card.rename': { $secret: true, name: 'string' },
    'card.spy': {},
    'gift.ask': {},
    'gift.give': { amount: 'i32' },
  },
  events: { 'card.seen': { names: 'string[]' } },
});
const requests = ['card.draw', 'card.rename', 'card.spy', 'gift.ask', 'gift.give'];

function createCards(options) {
  const seed = crypto.getRandomValues(new Uint8Array(32));
  const world = createWorld({ schema, seed, ...options });
  world.handle('card.draw', {
    apply({ sender }) {
      const name = 'x'.repeat(world.random.int(1, 200));
      world.reveal(world.spawn({ Card: { owner: sender }, Face: { name } }), sender);
    },
  });
  world.handle('card.rename', {
    raised: (event) => void (event.data.name || event.prevent('It needs a name.')),
    apply({ data, sender }) {
      const own = cardsIn(world).find((card) => world.get(card, 'Card').owner === sender);
      world.set(own, 'Face', data);
    },
  });
  world.handle('card.spy', { apply: () => world.emit('card.seen', { names: namesIn({ world }) }) });
  world.handle('gift.ask', {
    apply({ sender }) {
      world.setResource('Table', { given: world.choose(1 - sender, 'gift.give').amount });
    },
  });
  return world;
}

const cardsIn = (world) => [...world.query({ required: ['Card'] })].sort((a, b) => a - b);
const namesIn = ({ world }) => cardsIn(world).map((card) => world.get(card, 'Face')?.name ?? '?');
const defineCards = (t, options) => defineGame(t, { create: createCards, requests, ...options });

/** Two players, who each hold a card with their own name. */
async function deal(game) {
  const players = { ann: await game.join(), bob: await game.join() };
  for (const [name, player] of Object.entries(players)) {
    await player.send('card.draw');
    await player.send('card.rename', { name });
  }
  await until(() => namesIn(players.ann).length === 2);
  return players;
}

test("a view has its own seat's secrets, and changes with the seat", async (t) => {
  const game = defineCards(t);
  const { ann, bob } = await deal(game);
  const eve = await game.join();
  assert.deepEqual([ann, bob, eve].map(namesIn).map(String), ['ann,?', '?,bob', '?,?']);
  bob.follower.leaveSeat();
  await until(() => eve.follower.player === 1 && bob.follower.player === null);
  assert.deepEqual([bob, eve].map(namesIn).map(String), ['?,?', '?,bob']);
  await eve.send('card.rename', { name: 'eve' });
  assert.deepEqual(namesIn(eve), ['?', 'eve']);
});

test('games that differ only in secrets send a watcher the same, through a restart and a late join', async (t) => {
  async function overhear(names) {
    const heard = [];
    const game = defineCards(t, {
      store: folderStore(scratchFolder(t, {})),
      history: 3,
      methods: {
        onJoin(client, { isTapped }) {
          const sendBytes = client.sendBytes.bind(client);
          if (isTapped) client.sendBytes = (...sent) => (heard.push(sent), sendBytes(...sent));
        },
      },
    });
    const { ann, bob } = await deal(game);
    const watch = () => game.join({ roomOptions: { isTapped: true } });
    const eve = await watch();
    for (const name of names) await ann.send('card.rename', { name });
    await ann.send('gift.ask');
    await game.room.disconnect();
    await until(() => eve.statuses.includes('connected'));
    await bob.send('gift.give', { amount: 3 });
    const late = await watch();
    for (const { follower } of [ann, bob, eve, late]) follower.close();
    await game.room.disconnect();
    return heard;
  }
  const [quiet, busy] = [await overhear([]), await overhear(['a', '', 'much longer', 'b', 'c'])];
  assert.equal(quiet.length, 8);
  assert.deepEqual(busy, quiet);
});

test('a room with secrets and no seats shows them to nobody', async (t) => {
  const game = defineCards(t, { seats: undefined, authorize: () => true });
  const ann = await game.join();
  game.host.input('card.draw', {}, { player: 0 });
  await until(() => namesIn(ann).length === 1);
  assert.deepEqual([ann, await game.join()].map(namesIn), [['?'], ['?']]);
});

test("a client's preview cannot read a secret that the real request would", async (t) => {
  const game = defineCards(t, { previews: requests });
  const { ann } = await deal(game);
  const seenIn = ({ log }) => readLog(log).events[0].children[0].data.names;
  assert.deepEqual(seenIn(await ann.follower.preview('card.spy')), ['ann', '?']);
  assert.deepEqual(seenIn(game.host.preview('card.spy')), ['ann', 'bob']);
});

test('a choice holds up other requests and ticks, and outlasts its room', async (t) => {
  const store = folderStore(scratchFolder(t, {}));
  const game = defineCards(t, { store, ticks: true, previews: requests });
  const { ann, bob } = await deal(game);
  const waiting = { player: 1, request: 'gift.give' };
  assert.deepEqual((await ann.follower.preview('gift.ask')).waiting, waiting);
  assert.equal(await ann.send('gift.ask'), undefined);
  const { tickCount } = ann.world;
  await game.room.disconnect();
  assert.equal((await ann.send('gift.give', { amount: 1 })).code, 'WAITING');
  assert.equal((await bob.send('card.draw')).code, 'WAITING');
  assert.equal((await bob.follower.preview('card.draw')).refusal.code, 'WAITING');
  assert.equal((await bob.follower.preview('gift.give', { amount: 1 })).refusal.code, 'WAITING');
  assert.deepEqual([game.host.waiting, bob.view.waiting], [waiting, waiting]);
  assert.equal(game.world.tickCount, tickCount);
  assert.equal(await bob.send('gift.give', { amount: 4 }), undefined);
  await until(() => ann.world.tickCount > tickCount);
  assert.deepEqual([ann.world.resource('Table').given, game.errors], [4, []]);
  for (const { follower } of [ann, bob]) follower.close();
  await game.room.disconnect();
});

test('a host warns once if its secrets rest on a numeric seed', async (t) => {
  const warn = t.mock.method(console, 'warn', () => {});
  await deal(defineCards(t));
  assert.equal(warn.mock.callCount(), 0);
  await deal(defineCards(t, { create: (options) => createCards({ ...options, seed: 1 }) }));
  assert.equal(warn.mock.callCount(), 1);
  assert.match(warn.mock.calls[0].arguments[0], /secrets.*seed/);
});
