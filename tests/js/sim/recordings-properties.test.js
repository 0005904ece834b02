// Whatever outside code does while a game is recorded, the recording plays back as the game went.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorld } from 'tickwire';
import { Playback, record } from 'tickwire/sim';
import { createSystems, HEARD, meddlings, schema } from '../support/meddled-game.js';
import { testSeeds } from '../support/seeds.js';

const SEEDS = testSeeds(300);
const MEMORY = 2 * 2 ** 20;

function chanceFrom(seed) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  return (bound) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 8) % bound;
  };
}

/** `hashes` has the live state after each call that ticked, by the ticks recorded so far. */
function recordGame(seed, createGame, history) {
  const below = chanceFrom(seed);
  const pick = (items) => items[below(items.length)];
  const world = createGame();
  const all = meddlings(world, below);
  // With few kinds in a game, the keyframes of one seldom hide a fault in another.
  const kinds = Array.from({ length: 1 + below(5) }, () => pick(Object.keys(all)));
  let allowance = 0;
  const meddle = (where, among = kinds) => {
    const kind = pick(among);
    history.push(`${kind} ${where}`);
    all[kind]();
  };
  for (let i = below(4); i > 0; i--) {
    const name = pick([...HEARD, 'world.restored']);
    world.listen(name, () => !below(4) && allowance-- > 0 && meddle(`on ${name}`));
  }

  const recorder = record(world);
  let hashes = [world.hash()];
  const saved = [];
  const rewinds = !below(3);
  for (let step = 0; step < 40; step++) {
    allowance = 3;
    const choice = below(12);
    if (choice < 4) {
      history.push('tick');
      if (choice > 0) world.tick();
      else hashes.length += world.advance(2 / 60).ticks - 1;
      hashes.push(world.hash());
    } else if (choice < 8) {
      meddle('between ticks', ['emit', 'hit', 'post']);
    } else if (choice < 11 || !rewinds) {
      meddle('between ticks');
    } else if (saved.length === 0 || below(2)) {
      history.push('checkpoint');
      saved.push({ checkpoint: world.checkpoint(), hashes: hashes.slice() });
    } else {
      history.push('rewind');
      const to = pick(saved);
      world.rewind(to.checkpoint);
      hashes = to.hashes.slice();
    }
  }
  hashes[hashes.length - 1] = world.hash();
  const recording = recorder.finish();
  world.dispose();
  return { recording, hashes };
}

function checkGame(seed, history) {
  const errors = [];
  const onError = (error) => errors.push(error);
  const createGame = () =>
    createWorld({ schema, systems: createSystems(), memory: MEMORY, onError });
  const { recording, hashes } = recordGame(seed, createGame, history);
  const world = createGame();
  const playback = new Playback(world, recording);
  const below = chanceFrom(seed);
  const checkSeeks = (how) => {
    for (let i = 0; i < 8; i++) {
      const tick = below(hashes.length);
      playback.seek(tick);
      if (hashes[tick]) assert.equal(world.hash(), hashes[tick], `tick ${tick}, by ${how}`);
    }
  };
  assert.equal(playback.lastTick, hashes.length - 1);
  assert.equal(playback.verify(), undefined);
  assert.equal(world.hash(), hashes.at(-1));
  checkSeeks('checkpoints');
  // After a change to its rules, a playback gives up its checkpoints.
  world.handle('view.moved', { applied() {} })();
  checkSeeks('keyframes');
  assert.equal(playback.verify(), undefined);
  assert.deepEqual(errors, []);
}

test('a recording verifies, and seeks to the live states, whatever outside code did', () => {
  for (const seed of SEEDS) {
    const history = [];
    try {
      checkGame(seed, history);
    } catch (cause) {
      throw new Error(`Seed ${seed}: ${history.join(', ')}`, { cause });
    }
  }
});
