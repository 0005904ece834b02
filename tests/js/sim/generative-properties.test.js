// Random rules and inputs, from fixed seeds.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorld } from 'tickwire';
import { GenerativeSimulation, RegenerativeSimulation } from 'tickwire/sim';
import { hear } from '../support/collect.js';
import { actionsOf, addRandomRules, chooser, schema } from '../support/random-game.js';
import { testSeeds } from '../support/seeds.js';

const SEEDS = testSeeds(12);
const STEPS = 30;
const sorted = (entities) => [...entities].sort((a, b) => a - b);
const turn = (n) => ['turn.play', { entityId: 0, n, words: [] }];
const step = (sim, n) => (n % 2 ? sim.tick() : sim.input(...turn(n)));

/** Runs `check(seed, newWorld)` for each seed. An error that reaches `onError` fails it. */
function property(title, check) {
  test(title, async (t) => {
    for (const seed of SEEDS) {
      const errors = [];
      const onError = (error) => errors.push(error);
      try {
        await check(seed, (options) => createWorld({ schema, seed, onError, ...options }));
        assert.deepEqual(errors, []);
      } catch (error) {
        t.diagnostic(`The seed was ${seed}`);
        throw error;
      }
    }
  });
}

function replaysExactly(seed, newWorld, draw) {
  const world = newWorld();
  addRandomRules(world, seed, draw);
  const choose = chooser(seed);
  const meddle = Object.values(actionsOf(world, choose));
  const sim = new GenerativeSimulation(world);
  const view = new RegenerativeSimulation(newWorld(), world.snapshot({ random: false }));
  const [heard, replayed] = [hear(world, '*'), hear(view.world, '*')];
  const joiner = new RegenerativeSimulation(newWorld());
  let joinAt;
  let heardInAll = 0;
  world.handle('a.happened', { confirmed: () => choose(3) || (joinAt = world.snapshot()) });

  for (let n = 0; n < STEPS; n++) {
    joinAt = world.snapshot();
    if (choose(3) === 0) meddle[choose(meddle.length)]();
    const heardEarlier = heard.splice(0).length;
    const { log } = step(sim, n);
    view.replay(log);
    joiner.world.restore(joinAt);
    joiner.replay(log);
    assert.deepEqual([view.world.hash(), joiner.world.hash()], [world.hash(), world.hash()]);
    assert.deepEqual(replayed.splice(0).slice(heardEarlier), heard);
    heardInAll += heard.splice(0).length;
  }
  assert.ok(heardInAll > 0);
  const contents = (each) =>
    sorted(each.query()).map((entity) => [
      entity,
      ['Body', 'Label', 'Mark'].map((name) => each.get(entity, name)),
      each.getEventBus().latest('c.happened', entity),
    ]);
  assert.deepEqual(contents(view.world), contents(world));
}

property("replaying gives the generator's state, on a world with no systems", replaysExactly);

property('so it does where the rules use Math.random', (seed, newWorld) =>
  replaysExactly(seed, newWorld, (count) => Math.floor(Math.random() * count)),
);

property('previews, questions and failed inputs leave no trace', (seed, newWorld) => {
  const [sim, twin] = [newWorld(), newWorld()].map((world) => new GenerativeSimulation(world));
  const { world } = sim;
  const { fuse, members, system } = addRandomRules(world, seed);
  addRandomRules(twin.world, seed);
  const [heard, heardByTwin] = [hear(world, '*'), hear(twin.world, '*')];
  const choose = chooser(seed);
  let failures = 0;

  for (let n = 0; n < STEPS; n++) {
    const before = world.snapshot();
    const assertUntouched = () => {
      assert.deepEqual(world.snapshot(), before);
      assert.deepEqual(sorted(members.keys()), sorted(system.entities));
    };
    const preview = sim.preview(...turn(n));
    assertUntouched();
    world.ask('world.weight');
    try {
      world.ask('world.weight', { cheat: true });
    } catch (error) {
      assert.equal(error.code, 'READ_ONLY');
    }
    assertUntouched();

    let outcome;
    fuse.left = choose(6);
    try {
      outcome = step(sim, n);
    } catch (error) {
      assert.match(error.message, /fuse/);
      assertUntouched();
      failures++;
    }
    fuse.left = Infinity;
    outcome ??= step(sim, n);
    assert.deepEqual(outcome, step(twin, n));
    if (n % 2 === 0) assert.deepEqual(outcome, preview);
  }
  assert.ok(failures > 0);
  assert.deepEqual([world.snapshot(), heard], [twin.world.snapshot(), heardByTwin]);
});

property('a snapshot from any tick has the same future in a new world', (seed, newWorld) => {
  const advance = (world, n) => {
    world.emit(...turn(n));
    world.tick();
    return { order: [...world.query()], snapshot: world.snapshot() };
  };
  const start = (options) => {
    const world = newWorld(options);
    addRandomRules(world, seed);
    return world;
  };
  const original = start();
  const history = Array.from({ length: STEPS / 2 }, (_, n) => advance(original, n));

  history.forEach(({ snapshot }, at) => {
    for (const world of [start({ seed: 0 }), original]) {
      world.restore(snapshot);
      for (let n = at + 1; n < Math.min(at + 4, history.length); n++) {
        assert.deepEqual(advance(world, n), history[n]);
      }
    }
  });
});
