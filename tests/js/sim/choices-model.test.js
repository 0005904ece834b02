// Random rules that stop for choices, and are meddled with while they wait, end as the same rules do
// when each answer is at hand.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { diffStates, GenerativeSimulation, RegenerativeSimulation } from 'tickwire/sim';
import { hear } from '../support/collect.js';
import { loadModule, root } from '../support/modules.js';
import { addRandomRules, chooser, schema } from '../support/random-game.js';
import { testSeeds } from '../support/seeds.js';
import { fixture } from '../support/suites.js';
import { validate } from '../support/validate.js';

const SEEDS = testSeeds(15);
const { createWorld } = await loadModule(fixture('starved.c'), 'wasi', ['-I', join(root, 'src')]);
const turn = (n) => ['turn.play', { entityId: 0, n, words: [] }];
const rightAnswer = (world) => ({ n: world.resource('Diary').count % 5 });

/** `pick` returns an answer, or nothing where there can be no choice. */
function createGame(seed, pick) {
  const world = createWorld({ schema, seed, memory: 8 << 20, onError: assert.ifError });
  const choice = () => world.setResource('Diary', { count: 7 * (pick(world)?.n ?? 1) + 1 });
  const rules = addRandomRules(world, seed, undefined, [choice, choice, choice]);
  world.handle('turn.pick', { raised: (event) => event.data.n >= 0 || event.prevent() });
  return { ...rules, world, game: new GenerativeSimulation(world), heard: hear(world, '*') };
}

function play(seed) {
  // Whether each choice of the last run was in a place that can wait.
  let possible = [];
  const createWaiting = () => {
    const made = createGame(seed, (world) => {
      try {
        possible.push(true);
        return world.choose(1, 'turn.pick');
      } catch (error) {
        if (error.code !== 'WRONG_PHASE') throw error;
        possible[possible.length - 1] = false;
      }
    });
    made.world.handle('turn.play', { raised: () => (possible = []) }, { order: -1 });
    return made;
  };
  const straight = createGame(seed, (world) => {
    const answer = possible.shift() ? rightAnswer(world) : undefined;
    if (answer) world.emit('turn.pick', answer);
    return answer;
  });
  let now = createWaiting();
  const view = new RegenerativeSimulation(createWorld({ schema }), now.world.snapshot());
  const draw = chooser(seed);
  const answer = (call, data) => now.game[call]('turn.pick', data, { player: 1 });
  const wander = (depth) => {
    for (let i = draw(4); i > 0; i--) {
      if (now.game.waiting) answer('input', { n: draw(5) - 1 });
      else if (draw(3)) now.game.input(...turn(i));
      else now.game.tick();
      if (depth < 2 && draw(2)) explore(depth + 1);
    }
  };
  const explore = (depth = 0) => {
    const before = now.world.snapshot();
    now.game.explore(() => wander(depth), now.game.waiting || draw(3) ? {} : { player: 0 });
    assert.deepEqual(now.world.snapshot(), before);
  };
  const meddlings = [
    explore,
    () => answer('preview', { n: draw(5) }),
    () => view.replay(answer('input', { n: -1 }).log),
    () => {
      const [saved, { heard }] = [now.world.snapshot(), now];
      if (draw(2)) now = createWaiting();
      const count = heard.length;
      now.world.restore(saved);
      now.heard.splice(0, Infinity, ...heard.slice(0, count));
    },
  ];

  let choices = 0;
  for (let n = 0; n < 16; n++) {
    if (draw(3) === 0) explore();
    possible = [];
    view.replay((n % 4 === 3 ? now.game.tick() : now.game.input(...turn(n))).log);
    for (let most = 0; now.game.waiting; choices++, most++) {
      for (let i = most < 6 ? draw(3) : 0; i > 0; i--) meddlings[draw(meddlings.length)]();
      validate(now.world);
      assert.equal(view.world.hash(), now.world.hash());
      view.replay(answer('input', rightAnswer(now.world)).log);
    }
    if (n % 4 === 3) straight.game.tick();
    else straight.game.input(...turn(n));
    validate(now.world);
    assert.deepEqual(
      diffStates(now.world.snapshot(), straight.world.snapshot(), { posts: true }),
      [],
    );
    assert.deepEqual(now.heard.splice(0), straight.heard.splice(0));
    assert.deepEqual([...now.members.keys()].sort(), [...straight.members.keys()].sort());
    assert.equal(view.world.hash(), now.world.hash());
  }
  return choices;
}

test('a game that waits for its answers ends as one that has them at hand', (t) => {
  let choices = 0;
  for (const seed of SEEDS) {
    try {
      choices += play(seed);
    } catch (error) {
      t.diagnostic(`The seed was ${seed}`);
      throw error;
    }
  }
  assert.ok(choices > 5 * SEEDS.length, `There were only ${choices} choices`);
});
