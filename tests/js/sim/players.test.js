import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorld, defineSchema } from 'tickwire';
import { GenerativeSimulation, readLog, RegenerativeSimulation } from 'tickwire/sim';
import { assertFails } from '../support/assert-error.js';

const schema = defineSchema({
  requests: { 'card.play': {} },
  events: { 'card.played': {}, 'card.faded': {} },
  questions: { 'card.owner': { player: 'i32' } },
});

function table() {
  const world = createWorld({ schema });
  const senders = [];
  const note = ({ type, sender }) => senders.push([type, sender]);
  world.handle('card.play', {
    raised: (event) => event.sender !== 9 || event.prevent('not your turn'),
    apply() {
      world.emit('card.played');
      world.emit('card.glowed');
      world.ask('card.owner');
      world.getEventBus().post('card.faded');
    },
  });
  world.handle('card.owner', { raised: note });
  for (const name of ['card.play', 'card.played', 'card.faded'])
    world.handle(name, { applied: note });
  return { world, senders, game: new GenerativeSimulation(world) };
}

test('a request and all that it causes have its sender, and a posted event none', () => {
  const { senders, game } = table();
  game.input('card.play', {}, { player: 0 });
  game.tick();
  assert.deepEqual(senders.splice(0), [
    ['card.played', 0],
    ['card.owner', 0],
    ['card.play', 0],
    ['card.faded', undefined],
  ]);
  game.input('card.play');
  assert.deepEqual(
    senders.map(([, sender]) => sender),
    [undefined, undefined, undefined],
  );
});

test('a preview has one too', () => {
  const { game } = table();
  assert.equal(game.preview('card.play', {}, { player: 9 }).reason, 'not your turn');
  assert.equal(game.preview('card.play', undefined, { player: 62 }).prevented, false);
});

test('outside listeners, logs and their replay keep it', () => {
  const { world, game } = table();
  const view = new RegenerativeSimulation(createWorld({ schema }), world.snapshot());
  const [here, there, animated] = [[], [], []];
  world.listen('*', ({ type }) => here.push([type, world.currentEvent.sender]));
  view.world.listen('*', ({ type }) => there.push([type, view.world.currentEvent.sender]));
  view.animate('card.played', { applied: ({ sender }) => animated.push(sender) });
  const logs = [game.input('card.play', {}, { player: 62 }).log, game.tick().log];
  logs.forEach((log) => view.replay(log));
  assert.deepEqual(here, [
    ['card.played', 62],
    ['card.glowed', 62],
    ['card.play', 62],
    ['card.faded', undefined],
  ]);
  assert.deepEqual([there, animated], [here.toSpliced(1, 1), [62]]);
  const [[request], [posted]] = logs.map((log) => readLog(log).events);
  assert.deepEqual(
    [request.sender, request.children[0].sender, 'sender' in posted],
    [62, 62, false],
  );
});

test('a player is a number from 0 to 62', () => {
  const { game } = table();
  for (const player of [-1, 63, 1.5, '0', null]) {
    assertFails(() => game.input('card.play', {}, { player }), 'INVALID_ARGUMENT', '`player`');
  }
  assertFails(() => game.input('card.play', {}, { sender: 1 }), 'INVALID_ARGUMENT', 'player');
});
