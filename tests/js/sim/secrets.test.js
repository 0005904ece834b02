import assert from 'node:assert/strict';
import { createCipheriv, randomBytes } from 'node:crypto';
import { test } from 'node:test';
import { createWorld, defineSchema, System } from 'tickwire';
import {
  diffStates,
  GenerativeSimulation,
  Playback,
  record,
  RegenerativeSimulation,
} from 'tickwire/sim';
import { assertFails } from '../support/assert-error.js';
import { cardGame, eventsIn, schema, typesIn, viewOf } from '../support/cards.js';

const holds = (file, text) => Buffer.from(file).includes(text);

test('a view has the secret components of what is revealed to it, and no secret resource', () => {
  const { world, deal } = cardGame();
  const [mine, theirs] = [deal(0, 'Fireball'), deal(1, 'Counter')];
  world.setResource('Deck', { names: ['Dragon'] });
  const view = viewOf(world, 0).world;
  assert.deepEqual(view.get(mine, 'Face'), { name: 'Fireball', cost: 8 });
  assert.deepEqual([view.get(theirs, 'Card'), view.has(theirs, 'Face')], [{ owner: 1 }, false]);
  assert.deepEqual(view.resource('Deck'), { names: [] });
  const found = (file) => ['Fireball', 'Counter', 'Dragon'].filter((text) => holds(file, text));
  assert.deepEqual(found(world.snapshot({ player: 1 })), ['Counter']);
  assert.deepEqual(found(world.snapshot({ player: null })), []);
  assert.equal(found(world.snapshot()).length, 3);
});

test('a reveal adds the components to views, through their hooks, and a conceal removes them', () => {
  const { world, game, deal } = cardGame();
  const card = deal(1, 'Counter');
  const views = [0, 1, 62, null].map((player) => [player, viewOf(world, player)]);
  const seen = [];
  const faces = new System({ name: 'faces', query: { required: ['Face'] } });
  faces.onEntityAdded = (entity) => seen.push(faces.world.get(entity, 'Face').name);
  faces.onEntityRemoved = () => seen.push('gone');
  views[0][1].world.addSystem(faces);
  const seers = (change) => {
    change();
    const outcome = game.tick();
    for (const [player, view] of views) view.replay(outcome.logFor(player));
    return views.filter(([, view]) => view.world.has(card, 'Face')).map(([player]) => player);
  };
  assert.deepEqual(
    seers(() => world.reveal(card, 0)),
    [0, 1],
  );
  assert.deepEqual(
    seers(() => world.conceal(card, 1)),
    [0],
  );
  assert.deepEqual(
    seers(() => world.reveal(card)),
    [0, 1, 62, null],
  );
  assert.equal(world.isRevealed(card), true);
  assert.deepEqual(
    seers(() => world.conceal(card, 62)),
    [0, 1, null],
  );
  assert.deepEqual([world.isRevealed(card), world.isRevealed(card, 5)], [false, true]);
  assert.deepEqual(
    seers(() => world.conceal(card)),
    [],
  );
  assert.deepEqual(seen, ['Counter', 'gone']);
});

test('a secret event goes to its sender and to those who see its entity, and its effects to all', () => {
  const { game, deal, play } = cardGame({
    Forge: (world) => world.emit('card.upgraded', { entityId: target, cost: 1 }),
  });
  const target = deal(1, 'Counter');
  const forged = play(0, deal(0, 'Forge'));
  const hears = (player) => typesIn(forged.logFor(player)).includes('card.upgraded');
  assert.deepEqual([0, 1, 2, null].map(hears), [true, true, false, false]);

  const bid = game.input('bid.place', { amount: 7 }, { player: 1 });
  const summary = (player) =>
    eventsIn(bid.logFor(player)).map(({ id, type, sender }) => [id, type, sender]);
  assert.deepEqual(summary(1), [
    [1, 'bid.place', 1],
    [2, 'bid.placed', 1],
  ]);
  assert.deepEqual(summary(0), [[1, 'bid.placed', undefined]]);
});

test('a secret event that a handler turns to another entity goes only to those who see both', () => {
  const { world, game, deal, play } = cardGame({
    Forge: (world) => world.emit('card.upgraded', { entityId: aimedAt, cost: 1 }),
  });
  const [aimedAt, decoy, forge] = [deal(1, 'Counter'), deal(2, 'Decoy'), deal(0, 'Forge')];
  for (const card of [aimedAt, decoy]) world.reveal(card, 3);
  world.handle('card.upgraded', { raised: ({ data }) => void (data.entityId = decoy) });
  const views = [0, 1, 2, 3].map((player) => viewOf(world, player));
  const [forged, next] = [play(0, forge), game.tick()];
  const heard = views.map((view, player) => {
    for (const outcome of [forged, next]) view.replay(outcome.logFor(player));
    return typesIn(forged.logFor(player)).includes('card.upgraded');
  });
  assert.deepEqual(heard, [true, false, false, true]);
});

test('a prevented request is only in its sender’s log, and the others’ empty logs replay', () => {
  const { world, deal, play } = cardGame();
  const card = deal(1, 'Counter');
  const views = [0, 1, 1, null, null].map((player) => [player, viewOf(world, player)]);
  const refused = play(0, card);
  assert.equal(eventsIn(refused.logFor(0)).at(-1).reason, 'Not yours');
  assert.equal(typesIn(refused.logFor(1)).includes('card.play'), false);
  const next = play(1, card);
  const again = play(0, card);
  assert.deepEqual(eventsIn(again.logFor(1)), []);
  for (const [player, view] of views) {
    for (const outcome of [refused, next, again]) view.replay(outcome.logFor(player));
    assert.equal(view.world.resource('Table').plays, 1);
  }
});

test('a view finds a missing or repeated log, and refuses another player’s', () => {
  const { world, game, deal, play } = cardGame();
  const cards = [deal(0, 'A'), deal(0, 'B'), deal(1, 'C')];
  game.tick();
  const view = viewOf(world, 0);
  const [first, second] = [play(0, cards[0]), play(0, cards[1])];
  assertFails(() => view.replay(second.logFor(0)), 'MISSED_LOG');
  assert.throws(() => view.replay(first.logFor(1)), /LOG|log/);
  view.replay(first.logFor(0));
  assertFails(() => view.replay(first.logFor(0)), 'REPEATED_LOG');
});

test('a view has no post, and no latest payload of a secret event', () => {
  const { world, game, deal } = cardGame();
  const bus = world.getEventBus();
  bus.post('card.played', { name: 'Ambush' }, { delay: 1 });
  bus.emitChanged('card.upgraded', { entityId: deal(1, 'Counter'), cost: 3 });
  const view = viewOf(world, 0);
  assert.equal(holds(world.snapshot({ player: 0 }), 'Ambush'), false);
  assert.equal(holds(world.snapshot({ player: 0 }), 'card.upgraded'), false);
  const [early, due] = [game.tick().logFor(0), game.tick().logFor(0)];
  assert.deepEqual([holds(early, 'Ambush'), holds(due, 'Ambush')], [false, true]);
  [early, due].forEach((log) => view.replay(log));
  assert.equal(view.world.tickCount, 2);
});

test('who may see an entity is state: in snapshots, whole logs, hashes, diffs and recordings', () => {
  const { world, game, deal } = cardGame({ Show: () => world.reveal(card, 3) });
  const [card, show] = [deal(0, 'Counter'), deal(0, 'Show')];
  const [before, hash, saved] = [world.snapshot(), world.hash(), world.checkpoint()];
  const whole = new RegenerativeSimulation(createWorld({ schema }), before);
  game.preview('card.play', { entityId: show }, { player: 0 });
  assert.equal(world.hash(), hash);
  world.reveal(card, 2);
  assert.notEqual(world.hash(), hash);
  assert.deepEqual(diffStates(before, world.snapshot()), [
    { entity: card, field: 'revealed', a: [0], b: [0, 2] },
  ]);
  whole.replay(game.tick().log);
  assert.equal(whole.world.isRevealed(card, 2), true);
  world.rewind(saved);
  assert.equal(world.isRevealed(card, 2), false);

  game.close();
  const recorder = record(world);
  world.tick();
  world.reveal(card);
  world.tick();
  const playback = new Playback(createWorld({ schema }), recorder.finish());
  assert.deepEqual([playback.verify(), playback.world.isRevealed(card)], [undefined, true]);
  world.restore(before);
  assert.deepEqual([world.isRevealed(card), world.isRevealed(card, 0)], [false, true]);
});

test('an entity that takes the slot of a revealed one starts hidden', () => {
  const { world, deal } = cardGame();
  world.despawn(deal(0, 'Old'));
  assert.equal(world.isRevealed(world.spawn({ Face: {} }), 0), false);
});

test('a subtype of a secret event, and the previous values of a secret component, are secret', () => {
  const schema = defineSchema({
    components: { Spy: { $secret: true, x: 'f32' }, Was: { $previous: 'Spy', x: 'f32' } },
    events: { 'spy.acted': { $secret: true }, 'spy.moved': { $extends: 'spy.acted' } },
  });
  const world = createWorld({ schema });
  const spy = world.spawn({ Spy: { x: 1 }, Was: {} });
  const game = new GenerativeSimulation(world);
  const view = new RegenerativeSimulation(createWorld({ schema }), world.snapshot({ player: 0 }));
  world.emit('spy.moved');
  assert.deepEqual([view.world.has(spy, 'Was'), typesIn(game.tick().logFor(0))], [false, []]);
});

test('a player that is missing or wrong is refused, and never means everyone', () => {
  const { world, game, deal } = cardGame();
  const [card, outcome] = [deal(0, 'Counter'), game.tick()];
  for (const player of [undefined, -1, 63, 0.5, '0']) {
    assertFails(() => world.snapshot({ player }), 'INVALID_ARGUMENT', 'player');
    assertFails(() => outcome.logFor(player), 'INVALID_ARGUMENT', 'player');
    assertFails(() => world.reveal(card, player), 'INVALID_ARGUMENT', 'player');
    assertFails(() => game.explore(() => {}, { player }), 'INVALID_ARGUMENT', 'player');
  }
  assertFails(() => world.snapshot({ player: 0, random: true }), 'INVALID_ARGUMENT', 'random');
  assertFails(() => world.reveal(card + 1, 0), 'STALE_ENTITY', 'revealed');
  assertFails(() => viewOf(world, 0).world.reveal(card), 'READ_ONLY');
  assertFails(
    () => defineSchema({ components: { A: { $secret: 1 } } }),
    'INVALID_SCHEMA',
    '$secret',
  );
  assertFails(() => defineSchema({ questions: { 'a.b': { $secret: true } } }), 'INVALID_SCHEMA');
});

const draws = (world, count) =>
  Array.from({ length: count }, () => world.random.int(-(2 ** 31), 2 ** 31 - 1) + 2 ** 31);

test('a seed of 32 bytes draws the first word of each ChaCha20 block', () => {
  const seed = randomBytes(32);
  const stream = createCipheriv('chacha20', seed, Buffer.alloc(16)).update(Buffer.alloc(64 * 40));
  const words = Array.from({ length: 40 }, (_, block) => stream.readUInt32LE(64 * block));
  assert.deepEqual(draws(createWorld({ seed }), 40), words);
  assertFails(() => createWorld({ seed: randomBytes(16) }), 'INVALID_ARGUMENT', '32');
});

test('the key is saved with the random state, and only with it', () => {
  const seed = randomBytes(32);
  const [keyed, other] = [createWorld({ seed }), createWorld({ seed: 5 })];
  const plain = other.snapshot();
  draws(keyed, 3);
  assert.equal(holds(keyed.snapshot({ player: 0 }), seed), false);
  assert.equal(holds(keyed.snapshot({ random: false }), seed), false);
  other.restore(keyed.snapshot());
  other.restore(createWorld().snapshot({ random: false }));
  assert.deepEqual(draws(other, 3), draws(keyed, 3));
  keyed.restore(plain);
  assert.deepEqual(draws(keyed, 3), draws(createWorld({ seed: 5 }), 3));
});
