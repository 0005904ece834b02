// A C game that keeps its state in statics and on the heap.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Playback, record } from 'tickwire/sim';
import { chooser } from '../support/random-game.js';
import { testSeeds } from '../support/seeds.js';
import { describeBuilds, fixture } from '../support/suites.js';
import { stateOf } from '../support/units.js';

const TICKS = 120;

// Room for the game's block of 1 MiB, but not for a leak of many.
const memory = 8 << 20;

function playTick(world, quarters) {
  if (quarters) world.emit('snake.turn', { quarters });
  world.tick();
  return world.hash();
}

function randomTurns(seed) {
  const choose = chooser(seed);
  return Array.from({ length: TICKS }, () => [0, 0, 1, 3][choose(4)]);
}

await describeBuilds(fixture('snake.c'), (createWorld) => {
  test('after many mispredictions, each tick ends as in a straight run', () => {
    for (const seed of testSeeds(4)) {
      const [world, straight] = [createWorld({ memory }), createWorld({ memory })];
      const choose = chooser(seed + 100);
      let saved;
      for (const [tick, quarters] of randomTurns(seed).entries()) {
        saved = world.checkpoint(saved);
        for (let left = 1 + choose(8); left > 0; left--) playTick(world, choose(4));
        world.rewind(saved);
        const where = `Seed ${seed}, tick ${tick}`;
        assert.equal(playTick(world, quarters), playTick(straight, quarters), where);
      }
      assert.deepEqual(stateOf(world), stateOf(straight));
      assert.ok(world.resource('Summary').applesRemoved > 0);
    }
  });

  test('the game goes on from any checkpoint, with its big block freed or not', () => {
    const world = createWorld({ memory });
    const points = randomTurns(1)
      .slice(0, 40)
      .map((quarters) => ({
        quarters,
        foggy: world.resource('Summary').foggy,
        saved: world.checkpoint(),
        hash: playTick(world, quarters),
      }));
    assert.equal(new Set(points.map(({ foggy }) => foggy)).size, 2);
    const choose = chooser(2);
    for (let jump = 0; jump < 100; jump++) {
      const from = choose(points.length);
      world.rewind(points[from].saved);
      for (const { quarters, hash } of points.slice(from, from + 3)) {
        assert.equal(playTick(world, quarters), hash, `Jump ${jump}, to tick ${from}`);
      }
    }
  });

  test('C hears nothing of a rewind, in its entity hooks or as world.restored', (t) => {
    const log = t.mock.method(console, 'log', () => {});
    const printed = () => log.mock.calls.map((call) => call.arguments[0]);
    const world = createWorld({ memory });
    const apples = world.query({ required: ['Apple'] });
    world.tick();
    world.emit('snake.narrate');
    const saved = world.checkpoint();
    world.spawn({ Apple: {} });
    world.despawn([...apples][0]);
    const later = world.checkpoint();
    for (const each of [saved, later, saved]) world.rewind(each);
    assert.deepEqual(printed(), ['An apple grows', 'An apple is gone']);

    const straight = createWorld({ memory });
    straight.tick();
    for (const each of [world, straight]) each.tick();
    assert.deepEqual(world.resource('Summary'), straight.resource('Summary'));

    world.restore(world.snapshot());
    assert.equal(printed().at(-1), 'The world is restored');
  });

  test('a C system that was removed or disabled since the checkpoint runs again', () => {
    const [world, straight] = [createWorld({ memory }), createWorld({ memory })];
    const system = world.getSystem('snake');
    for (const stop of [() => (system.enabled = false), () => world.removeSystem('snake')]) {
      const saved = world.checkpoint();
      stop();
      world.tick();
      world.rewind(saved);
      assert.equal(world.getSystem('snake').enabled, true);
      assert.equal(playTick(world, 1), playTick(straight, 1));
    }
  });

  function recordGame() {
    const world = createWorld();
    const recorder = record(world);
    const hashes = [world.hash(), ...randomTurns(3).map((quarters) => playTick(world, quarters))];
    return { hashes, recording: recorder.finish() };
  }

  test("a recording from the world's start seeks both ways in a fresh world", () => {
    const { hashes, recording } = recordGame();
    const playback = new Playback(createWorld(), recording);
    for (const tick of [70, 18, TICKS, 0, 1, 99, 98, 33, 34, TICKS - 1, 2]) {
      playback.seek(tick);
      assert.equal(playback.world.hash(), hashes[tick], `After a seek to ${tick}`);
      assert.equal(playback.step(), tick < TICKS);
      assert.equal(playback.world.hash(), hashes[playback.tick], `After a step from ${tick}`);
    }
    assert.equal(playback.difference, undefined);
  });

  test('it verifies twice', () => {
    const { hashes, recording } = recordGame();
    const playback = new Playback(createWorld(), recording);
    for (let round = 0; round < 2; round++) {
      assert.deepEqual([playback.verify(), playback.world.hash()], [undefined, hashes.at(-1)]);
    }
  });

  test('so does a recording of a game that was mispredicted and rewound', () => {
    const world = createWorld();
    const recorder = record(world);
    let saved;
    for (const quarters of randomTurns(3)) {
      saved = world.checkpoint(saved);
      playTick(world, quarters + 1);
      world.rewind(saved);
      playTick(world, quarters);
    }
    const playback = new Playback(createWorld(), recorder.finish());
    assert.deepEqual([playback.verify(), playback.lastTick], [undefined, TICKS]);
    assert.equal(playback.world.hash(), recordGame().hashes.at(-1));
  });
});
