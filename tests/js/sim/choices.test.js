import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorld, defineSchema, System } from 'tickwire';
import { GenerativeSimulation, readLog } from 'tickwire/sim';
import { assertFails } from '../support/assert-error.js';
import { cardGame, eventsIn, schema, typesIn, viewOf } from '../support/cards.js';

const gain = (world, gold) =>
  world.setResource('Table', { gold: world.resource('Table').gold + gold });

const effects = {
  Rob(world, { sender }) {
    gain(world, world.random.int(1, 1000));
    gain(world, 1000 * world.choose(1 - sender, 'card.discard').entityId);
  },
  Twice(world) {
    world.choose(1, 'card.discard');
    world.choose(0, 'bid.place');
  },
};

/** Player 0 has played a card, and player 1 has two to choose from. */
function waitingGame(name = 'Rob', own = effects, options) {
  const table = cardGame(own, options);
  const [played, a, b] = [table.deal(0, name), table.deal(1, 'A'), table.deal(1, 'B')];
  const heard = [];
  table.world.listen('card.*', ({ type }) => heard.push(type));
  const [before, view] = [table.world.hash(), viewOf(table.world, 1)];
  const outcome = table.play(0, played);
  view.replay(outcome.logFor(1));
  return { ...table, played, a, b, heard, before, view, outcome };
}

const DISCARD = { player: 1, request: 'card.discard' };

test('an effect waits at its choice, shows what came before, and goes on with the answer', () => {
  const { world, game, discard, played, b, heard, view, outcome } = waitingGame();
  assert.deepEqual([outcome.waiting, game.waiting, view.waiting], [DISCARD, DISCARD, DISCARD]);
  assert.deepEqual([outcome.prevented, world.isAlive(played)], [false, true]);
  const { gold, plays } = view.world.resource('Table');
  assert.deepEqual(world.resource('Table'), { gold, plays: 1 });
  assert.deepEqual([plays, heard.splice(0)], [1, ['card.played']]);

  const answered = discard(1, b);
  view.replay(answered.logFor(1));
  assert.deepEqual(
    ['waiting' in answered, game.waiting, view.waiting],
    [false, undefined, undefined],
  );
  for (const each of [world, view.world]) {
    assert.deepEqual(each.resource('Table'), { gold: gold + 1000 * b, plays: 1 });
    assert.deepEqual([each.isAlive(played), each.isAlive(b)], [false, false]);
  }
  assert.deepEqual(heard, ['card.discarded', 'card.discard', 'card.play']);
  const roots = (log) =>
    readLog(log).events.map(({ type, sender, suspended, resumed }) => [
      type,
      sender,
      suspended,
      resumed,
    ]);
  assert.deepEqual(roots(outcome.log).at(-1), ['card.play', 0, true, undefined]);
  assert.deepEqual(roots(answered.log), [
    ['card.discard', 1, undefined, undefined],
    ['card.play', 0, undefined, true],
  ]);
});

test('meanwhile other inputs, ticks and changes are refused, and events that no rule hears are not', () => {
  const { world, game, play, discard, a, played } = waitingGame();
  const hash = world.hash();
  const refused = [
    () => play(1, a),
    () => discard(0, played),
    () => game.input('card.discard', { entityId: a }),
    () => game.tick(),
    () => world.tick(),
    () => world.spawn(),
    () => world.random.float(),
    () => world.emit('card.discard', { entityId: a }),
  ];
  for (const call of refused) assertFails(call, 'WAITING', 'player 1', 'card.discard');
  assert.equal(world.emit('menu.opened'), true);
  assert.deepEqual([world.hash(), discard(1, a).waiting], [hash, undefined]);
});

test('an answer that is prevented, previewed or fails leaves the wait as it was', () => {
  const { world, game, discard, played, a, b, heard, view } = waitingGame();
  const hash = world.hash();
  const refusal = discard(1, played);
  assert.deepEqual(
    [refusal.prevented, refusal.reason, refusal.waiting],
    [true, 'Not yours', DISCARD],
  );
  assert.deepEqual(
    [typesIn(refusal.logFor(1)), typesIn(refusal.logFor(0))],
    [['card.discard'], []],
  );
  view.replay(refusal.logFor(1));
  const preview = game.preview('card.discard', { entityId: a }, { player: 1 });
  const stop = world.handle('card.discarded', { apply: () => assert.fail('broken') });
  assert.throws(() => discard(1, b), /broken/);
  stop();
  assert.deepEqual([world.hash(), game.waiting, heard], [hash, DISCARD, ['card.played']]);
  const answered = discard(1, a);
  assert.deepEqual(answered, preview);
  view.replay(answered.logFor(1));
});

test('the chooser gets the answer as its handlers left it, and they can see what it answers', () => {
  const { world, discard, a, b } = waitingGame();
  const causes = [];
  world.handle('card.discard', {
    raised(event) {
      causes.push(event.parent.type);
      event.data.entityId = b;
    },
  });
  discard(1, a);
  assert.deepEqual([Math.floor(world.resource('Table').gold / 1000), causes], [b, ['card.play']]);
});

test('an effect may choose several times, and a preview reports the first', () => {
  const { world, game, deal, discard, a, heard } = waitingGame('Twice');
  assert.deepEqual(discard(1, a).waiting, { player: 0, request: 'bid.place' });
  const last = game.input('bid.place', { amount: 1 }, { player: 0 });
  assert.deepEqual(typesIn(last.log), ['bid.place', 'bid.placed', 'card.play', 'entity.despawned']);
  assert.deepEqual(heard, ['card.played', 'card.discarded', 'card.discard', 'card.play']);
  const entityId = deal(0, 'Twice');
  const hash = world.hash();
  assert.deepEqual(game.preview('card.play', { entityId }, { player: 0 }).waiting, DISCARD);
  assert.deepEqual([game.waiting, world.hash()], [undefined, hash]);
});

test('a choice in `raised` can decide whether the request is prevented', () => {
  const { world, game, deal, play } = cardGame();
  world.handle('card.play', {
    raised: (event) => world.choose(1, 'bid.place').amount > 0 && event.prevent('Countered'),
  });
  const card = deal(0, 'Fireball');
  const view = viewOf(world, 1);
  view.replay(play(0, card).logFor(1));
  const countered = game.input('bid.place', { amount: 1 }, { player: 1 });
  view.replay(countered.logFor(1));
  assert.deepEqual(
    [countered.prevented, world.isAlive(card), view.waiting],
    [false, true, undefined],
  );
  assert.equal(eventsIn(countered.logFor(1)).at(-1).reason, 'Countered');
});

test('no rule runs past a choice, whether it emitted the event, listens later or catches errors', () => {
  const ran = [];
  const { world, game, deal, play } = cardGame({ Rob: () => ran.push('effect') });
  const system = new System({ name: 'traps' });
  world.addSystem(system);
  system.listen('card.played', () => {
    try {
      world.choose(1, 'bid.place');
    } catch {
      assertFails(() => gain(world, 1), 'WAITING');
      throw new Error('Swallowed');
    }
  });
  system.listen('card.played', () => ran.push('by name'));
  system.listen('card.*', ({ type }) => ran.push(type));
  play(0, deal(0, 'Rob'));
  assert.deepEqual([ran, world.resource('Table').gold], [[], 0]);
  game.input('bid.place', { amount: 1 }, { player: 1 });
  assert.deepEqual(ran, ['by name', 'card.played', 'effect', 'card.play']);
});

test('what an effect subscribed before its choice stands once, and observers keep its entities', () => {
  const calls = [];
  const { world, discard, a } = waitingGame('Totem', {
    Totem(world) {
      const owner = world.spawn({ Card: { owner: 9 } });
      world.handle('bid.placed', { applied: () => calls.push('rule') }, { owner });
      world.choose(1, 'card.discard');
      world.emit('card.discarded', { entityId: owner });
    },
  });
  const totem = [...world.query()].find((each) => world.get(each, 'Card').owner === 9);
  world.onForEntity('card.discarded', totem, () => calls.push('observer'));
  discard(1, totem);
  discard(1, a);
  world.emit('bid.placed');
  assert.deepEqual(calls, ['observer', 'rule']);
});

test('a snapshot or a checkpoint taken while waiting comes back to the wait', () => {
  const { world, game, discard, a, b } = waitingGame('Rob', effects, { seed: 3 });
  const [saved, checkpoint] = [world.snapshot(), world.checkpoint()];
  const expected = discard(1, a);
  const other = cardGame(effects);
  other.world.restore(saved);
  assert.deepEqual([other.game.waiting, other.world.snapshot()], [DISCARD, saved]);
  assert.equal(other.discard(1, 0).prevented, true);
  other.world.restore(saved);
  assertFails(() => other.world.restore(saved.slice(1)), 'WRONG_FORMAT');
  assert.deepEqual(other.discard(1, a), expected);
  world.rewind(checkpoint);
  assert.deepEqual(game.waiting, DISCARD);
  assert.deepEqual([discard(1, b).waiting, world.isAlive(a)], [undefined, true]);
});

test('a migration reaches the state that a saved effect began in', () => {
  const { world, a } = waitingGame();
  const next = createWorld({
    schema: defineSchema({
      components: { Card: { owner: 'u8' }, Face: { $secret: true, name: 'string', cost: 'u8' } },
      resources: { Purse: { plays: 'u32', gold: 'i32' } },
      requests: { 'card.cast': { entityId: 'entity' }, 'card.discard': { entityId: 'entity' } },
    }),
  });
  next.handle('card.cast', {
    apply() {
      next.setResource('Purse', { plays: 1, gold: next.random.int(1, 1000) });
      next.despawn(next.choose(1, 'card.discard').entityId);
    },
  });
  next.restore(world.snapshot(), { migrate: { Table: 'Purse', 'card.play': 'card.cast' } });
  new GenerativeSimulation(next).input('card.discard', { entityId: a }, { player: 1 });
  assert.deepEqual([next.isAlive(a), next.resource('Purse')], [false, world.resource('Table')]);
});

test('a player’s snapshot shows the wait, and cannot go on from it', () => {
  const { world, a } = waitingGame();
  const other = cardGame(effects);
  other.world.restore(world.snapshot({ player: 1 }));
  assert.deepEqual(other.game.waiting, DISCARD);
  assertFails(() => other.discard(1, a), 'WRONG_MODE', 'whole snapshot');
});

test('rules that run differently before a choice are found at once', () => {
  let runs = 0;
  const { world, game, deal, play } = cardGame({
    Clock: (world) => [gain(world, ++runs), world.choose(1, 'card.discard')],
  });
  const card = deal(0, 'Clock');
  const hash = world.hash();
  assertFails(() => play(0, card), 'NONDETERMINISTIC', 'card.play');
  assert.deepEqual([world.hash(), game.waiting], [hash, undefined]);
});

test('so are rules that differ only in what they emit', () => {
  let runs = 0;
  const { deal, play } = cardGame({
    Clock(world) {
      world.emit('card.played', { name: `run ${++runs}` });
      world.choose(1, 'card.discard');
    },
  });
  assertFails(() => play(0, deal(0, 'Clock')), 'NONDETERMINISTIC', 'card.play');
});

test('an answer that is emitted in place of an input is refused, even with no handler', () => {
  const world = createWorld({ schema });
  world.handle('card.play', { apply: () => world.choose(1, 'bid.place') });
  new GenerativeSimulation(world).input('card.play', { entityId: world.spawn() });
  assertFails(() => world.emit('bid.place', { amount: 1 }), 'WAITING', 'bid.place');
});

test('rules that differ only by the time of the answer take the effect back, and say so', () => {
  let bonus = 1;
  const { world, game, discard, a, before } = waitingGame('Clock', {
    Clock: (world) => [gain(world, bonus), world.choose(1, 'card.discard')],
  });
  let restores = 0;
  world.listen('world.restored', () => restores++);
  bonus = 2;
  assertFails(() => discard(1, a), 'NONDETERMINISTIC', 'before that request');
  assert.deepEqual([world.hash(), game.waiting, restores], [before, undefined, 1]);
  game.tick();
});

test('a choice is refused where an effect could not stop', () => {
  const choose = (world) => world.choose(1, 'card.discard');
  const { world, game, deal, play } = cardGame({
    Loop: (world) => world.query().chunks(() => choose(world)),
    Who: (world) => world.choose(63, 'card.discard'),
    What: (world) => world.choose(1, 'card.played'),
  });
  assertFails(() => choose(world), 'WRONG_MODE', 'input');
  assertFails(() => choose(createWorld({ schema })), 'WRONG_MODE', 'generative');
  assertFails(() => play(0, deal(0, 'Loop')), 'WRONG_PHASE', 'chunk loop');
  assertFails(() => play(0, deal(0, 'Who')), 'INVALID_ARGUMENT', 'player');
  assertFails(() => play(0, deal(0, 'What')), 'WRONG_KIND', 'request');
  const card = deal(0, 'Plain');
  const system = Object.assign(new System({ name: 'asks' }), { onUpdate: () => choose(world) });
  world.addSystem(system);
  assertFails(() => game.tick(), 'WRONG_PHASE', 'tick');
  system.listen('entity.despawned', () => choose(world));
  assertFails(() => play(0, card), 'WRONG_PHASE', 'despawn');
});

test('a world that waits can lose a system, change its simulation and be disposed', () => {
  const { world, game, a } = waitingGame();
  const system = new System({ name: 'late', query: { required: ['Card'] } });
  system.onEntityAdded = (entity) => system.listenForEntity('card.discarded', entity, () => {});
  world.addSystem(system);
  assert.equal(game.preview('card.discard', { entityId: a }, { player: 1 }).prevented, false);
  world.removeSystem(system);
  const next = new GenerativeSimulation(world);
  assert.equal(next.input('card.discard', { entityId: a }, { player: 1 }).waiting, undefined);
  const { world: other } = waitingGame();
  other.addSystem(
    Object.assign(new System({ name: 'tidy' }), { onShutdown: () => gain(other, 1) }),
  );
  other.dispose();
});
