import assert from 'node:assert/strict';
import { test } from 'node:test';
import { trace } from 'tickwire/debug';
import { assertFails } from '../support/assert-error.js';
import { cardGame, viewOf } from '../support/cards.js';

const effects = {
  Dice: (world) => world.setResource('Table', { gold: world.random.int(1, 1e9) }),
  Rob: (world) => world.setResource('Table', { gold: world.choose(1, 'card.discard').entityId }),
};

test('explore returns its result, nests, and puts everything back', () => {
  const { world, game, deal, play } = cardGame(effects);
  const cards = [deal(0, 'Dice'), deal(0, 'Dice')];
  const before = world.snapshot();
  const plays = () => world.resource('Table').plays;
  const result = game.explore(() => {
    play(0, cards[0]);
    const inner = game.explore(() =>
      [play(0, cards[1]), game.tick(), world.spawn(), plays()].at(-1),
    );
    return [inner, plays(), world.tickCount];
  });
  assert.deepEqual([result, world.snapshot()], [[2, 1, 0], before]);
  assert.throws(() => game.explore(() => [play(0, cards[0]), assert.fail('oops')]), /oops/);
  assert.deepEqual(world.snapshot(), before);
});

test('no observer, reader, trace or client hears of it', () => {
  const { world, game, deal, play } = cardGame(effects);
  const view = viewOf(world, 0);
  const card = deal(0, 'Dice');
  const heard = [];
  world.listen('*', ({ type }) => heard.push(type));
  world.onForEntity('card.play', card, () => heard.push('followed'));
  const [reader, traced] = [world.reader('card.played'), trace(world)];
  const tried = game.explore(() => [play(0, card), world.resource('Table')][1]);
  assert.deepEqual([heard, reader.read(), traced.events()], [[], [], []]);
  view.replay(play(0, card).logFor(0));
  assert.deepEqual(view.world.resource('Table'), tried);
  assert.ok(heard.includes('card.played'));
});

test('it can try each answer to a choice, and make a choice of its own', () => {
  const { world, game, deal, play, discard } = cardGame(effects);
  const [rob, a, b] = [deal(0, 'Rob'), deal(1, 'A'), deal(1, 'B')];
  const tryAnswers = () =>
    [a, b].map((card) => game.explore(() => [discard(1, card), world.resource('Table').gold][1]));
  assert.deepEqual(
    game.explore(() => [play(0, rob), tryAnswers()][1]),
    [a, b],
  );
  assert.equal(game.waiting, undefined);
  play(0, rob);
  const waiting = world.snapshot();
  assert.deepEqual([tryAnswers(), world.snapshot()], [[a, b], waiting]);
  assertFails(() => game.explore(() => {}, { player: 1 }), 'WAITING', 'as a player');
  assert.equal(discard(1, a).waiting, undefined);
});

test('as a player, it shows no secret, post or coming draw', () => {
  const outcomes = [1, 2].map((seed) => {
    const { world, game, deal, play } = cardGame(effects, { seed });
    const [mine, theirs] = [deal(0, 'Dice'), deal(1, 'x'.repeat(seed))];
    world.setResource('Deck', { names: [`${seed}`] });
    world.getEventBus().post('card.played', { name: `${seed}` });
    const before = world.snapshot();
    const look = () => [
      [mine, theirs].map((card) => world.has(card, 'Face')),
      world.resource('Deck').names,
      play(0, mine).logFor(0),
      game.tick().logFor(0),
      world.hash(),
    ];
    const seen = game.explore(look, { player: 0 });
    assert.deepEqual(world.snapshot(), before);
    return seen;
  });
  assert.deepEqual(outcomes[0].slice(0, 2), [[true, false], []]);
  assert.deepEqual(outcomes[0], outcomes[1]);
});

test('what it could not undo is refused', () => {
  const { world, game, deal, play } = cardGame({ Peek: () => game.explore(() => {}) });
  const [saved, checkpoint] = [world.snapshot(), world.checkpoint()];
  const calls = [
    () => world.restore(saved),
    () => world.checkpoint(),
    () => world.rewind(checkpoint),
    () => game.close(),
    () => world.dispose(),
  ];
  for (const call of calls) assertFails(() => game.explore(call), 'REENTRANT_CALL', 'explore');
  assertFails(() => game.explore(async () => {}), 'INVALID_ARGUMENT', 'promise');
  assertFails(() => game.explore(), 'INVALID_ARGUMENT', 'function');
  assertFails(() => play(0, deal(0, 'Peek')), 'REENTRANT_CALL');
});
