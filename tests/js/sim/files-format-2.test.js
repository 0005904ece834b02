// Files that the second release saved. Never update them, or these values, to fit the code.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  diffStates,
  GenerativeSimulation,
  Playback,
  readLog,
  readMetadata,
  RegenerativeSimulation,
} from 'tickwire/sim';
import { createGame } from '../fixtures/format-2/game.js';
import { assertFails } from '../support/assert-error.js';
import { farmSource } from '../support/farm.js';
import { loadModule } from '../support/modules.js';

const saved = (name) => readFileSync(new URL(`../fixtures/format-2/${name}`, import.meta.url));

const [AUK, BUOY] = [3, 2];
const LAST_HASH = '59b46a8774cd263d';
/** What each log holds, and the hash after it. */
const MOVES = [
  [(game) => game.input('ship.launch', { name: '' }, { player: 0 }), '6ac456f0821a0371'],
  [(game) => game.input('ship.launch', { name: 'Skua' }, { player: 1 }), '4c9dc4152bd2b0b4'],
  [(game) => (game.world.set(BUOY, 'Docked', {}), game.tick()), 'd7f34821dbd445c5'],
  [(game) => game.input('ship.board', { entityId: AUK }, { player: 0 }), '15d13c66e242d9f4'],
  [(game) => game.input('toll.pay', { coins: 2 }, { player: 1 }), '15d13c66e242d9f4'],
  [(game) => game.input('toll.pay', { coins: 5 }, { player: 0 }), LAST_HASH],
];

test('a snapshot opens whole, and the game goes on from it as it did', () => {
  const start = saved('start.snapshot');
  assert.deepEqual(readMetadata(start), { version: 3, place: 'Le Havre' });
  const game = new GenerativeSimulation(createGame(), start);
  const { world } = game;
  assert.deepEqual(diffStates(start, world.snapshot(), { posts: true }), []);
  assert.deepEqual([world.isRevealed(AUK, 0), world.isRevealed(AUK, 1)], [true, false]);
  assert.equal(world.get(world.children(AUK)[0], 'Ship').name, 'Auk’s boat');

  // These depend on the random key, the order of the handlers and the ids of the posts.
  MOVES.forEach(([move, hash], i) => {
    assert.deepEqual(readLog(move(game).log), readLog(saved(`move-${i + 1}.log`)));
    assert.equal(world.hash(), hash);
  });
  for (let tick = 0; tick < 50; tick++) game.tick();
  assert.deepEqual([world.resource('Port').storms, world.get(AUK, 'Ship').planks], [1, 11]);
});

test('a snapshot keeps the births of its entities', () => {
  const world = createGame();
  const tracker = world.query({ required: ['Ship'] }).tracker();
  const view = new RegenerativeSimulation(world, saved('start.snapshot'));
  for (const move of [1, 2]) view.replay(saved(`move-${move}.log`));
  assert.equal(tracker.read().added.length, 6);
  // A tracker takes an entity of another birth for a new one.
  const live = new GenerativeSimulation(createGame(), saved('start.snapshot'));
  for (const [move] of MOVES.slice(0, 2)) move(live);
  world.restore(live.world.snapshot());
  assert.deepEqual(tracker.read().added, []);
});

test('a snapshot taken at a choice goes on with the answer', () => {
  const game = new GenerativeSimulation(createGame(), saved('waiting.snapshot'));
  assert.deepEqual(game.waiting, { player: 0, request: 'toll.pay' });
  game.input('toll.pay', { coins: 5 }, { player: 0 });
  assert.deepEqual([game.world.resource('Port').coins, game.world.hash()], [2010, LAST_HASH]);
});

test('logs replay, with their senders and reasons', () => {
  const view = new RegenerativeSimulation(createGame(), saved('start.snapshot'));
  MOVES.forEach(([, hash], i) => {
    view.replay(saved(`move-${i + 1}.log`));
    assert.equal(view.world.hash(), hash);
  });
  const [{ sender, reason }] = readLog(saved('move-1.log')).events;
  assert.deepEqual([sender, reason], [0, 'A ship needs a name']);
});

test("a player's view replays, and shows a secret once it is revealed", () => {
  const view = new RegenerativeSimulation(createGame(), saved('view.snapshot'));
  const goods = MOVES.map((_, i) => {
    view.replay(saved(`view-${i + 1}.log`));
    return view.world.get(AUK, 'Cargo')?.goods.length;
  });
  assert.deepEqual(goods, [...Array(5), 2]);
  assert.deepEqual([view.world.resource('Port').coins, view.world.resource('Plot').x], [2010, 0]);
});

for (const [name, lastTick, hash] of [
  ['whole', 85, '33418f8815ccf2c3'],
  ['compact', 85, '33418f8815ccf2c3'],
  ['match', 40, '933f9f1866f4cac9'],
]) {
  test(`the ${name} recording verifies and seeks, and finds a change to the rules`, () => {
    const playback = new Playback(createGame(), saved(`${name}.recording`));
    assert.equal(playback.verify(), undefined);
    playback.seek(3);
    playback.seek(lastTick);
    assert.deepEqual([playback.lastTick, playback.world.hash()], [lastTick, hash]);

    const changed = createGame();
    changed.handle('ship.launch', { applied: () => changed.setResource('Port', { coins: 1 }) });
    assert.equal(
      new Playback(changed, saved(`${name}.recording`)).verify().tick,
      name === 'match' ? 18 : 6,
    );
  });
}

test('the recording of a trap traps again', async () => {
  const { createWorld } = await loadModule(farmSource('fragile'), 'wasi');
  const playback = new Playback(createWorld({ step: 0.02 }), saved('trapped.recording'));
  assertFails(() => playback.verify(), 'TRAPPED', 'tick 200');
});
