// What a failure, a preview or a question must leave behind.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { createWorld, defineSchema, System } from 'tickwire';
import { GenerativeSimulation, RegenerativeSimulation } from 'tickwire/sim';
import { assertError, assertFails } from '../support/assert-error.js';
import { collectErrors, hear } from '../support/collect.js';

const schema = defineSchema({
  events: { 'bell.rung': { n: 'i32' }, 'unit.named': { text: 'string' } },
  requests: { 'unit.summon': { text: 'string' } },
  questions: { 'unit.cost': { n: 'i32' } },
  components: { Name: { text: 'string' } },
});

test('an input that finds the memory full is all or nothing, though outside code listens', () => {
  for (let length = 20; length < 6000; length = Math.ceil(length * 1.3)) {
    const { errors, onError } = collectErrors();
    const world = createWorld({ schema, memory: 1_360_000, onError });
    world.handle('unit.summon', {
      apply({ data }) {
        world.spawn({ Name: data });
        world.emit('unit.named', data);
      },
    });
    const heard = hear(world, 'unit.named');
    const view = new RegenerativeSimulation(createWorld({ schema }), world.snapshot());
    const sim = new GenerativeSimulation(world);
    let inputs = 0;
    try {
      for (; ; inputs++) view.replay(sim.input('unit.summon', { text: 'x'.repeat(length) }).log);
    } catch (error) {
      assertError(error, 'OUT_OF_MEMORY');
    }
    assert.deepEqual([world.hash(), heard.length, errors], [view.world.hash(), inputs, []]);
  }
});

describe('a post that fails in a generative tick', () => {
  function createGame(fail) {
    const { errors, onError } = collectErrors();
    const world = createWorld({ schema, onError });
    world.handle('bell.rung', { apply: ({ data }) => void (data.n < 0 && fail(world)) });
    const post = (...numbers) =>
      numbers.forEach((n) => world.getEventBus().post('bell.rung', { n }));
    const view = new RegenerativeSimulation(createWorld({ schema }), world.snapshot());
    return {
      world,
      sim: new GenerativeSimulation(world),
      view,
      post,
      errors,
      heard: hear(world, 'bell.rung'),
    };
  }

  const crack = () => assert.fail('cracked');
  const failures = {
    'a throw': [crack, /cracked/],
    'a cycle': [(world) => world.emit('bell.rung', { n: -1 }), /nested more than/],
    'a refused call': [(world) => world.set(99, 'Name'), /99/],
  };
  for (const [name, [fail, message]] of Object.entries(failures)) {
    test(`by ${name} is tried once more, and then dropped`, () => {
      const { world, sim, view, post, errors, heard } = createGame(fail);
      post(1, -1, 2);
      const before = world.snapshot();
      assert.throws(() => sim.tick(), message);
      assert.deepEqual([world.snapshot(), errors], [before, []]);
      for (let tick = 0; tick < 3; tick++) view.replay(sim.tick().log);
      assert.deepEqual([world.tickCount, heard], [3, [{ n: 1 }, { n: 2 }]]);
      assert.equal(errors.length, 1);
      assert.match(errors[0].error.message, message);
      assert.deepEqual(view.world.snapshot({ random: false }), world.snapshot({ random: false }));
    });
  }

  test('does not stop the clock though others fail too', () => {
    const { world, sim, post, errors, heard } = createGame(crack);
    post(-1, 1, -2);
    for (let i = 0; i < 2; i++) assert.throws(() => sim.tick(), /cracked/);
    sim.tick();
    assert.deepEqual([world.tickCount, heard, errors.length], [1, [{ n: 1 }], 2]);
  });

  test('is delivered if the second try succeeds', () => {
    let tries = 0;
    const { sim, post, errors, heard } = createGame(() => tries++ || crack());
    post(-1);
    assert.throws(() => sim.tick(), /cracked/);
    sim.tick();
    assert.deepEqual([heard, errors], [[{ n: -1 }], []]);
  });
});

describe('the rules and the pace', () => {
  const undone = {
    paused: (world) => (world.paused = true),
    timeScale: (world) => (world.timeScale = 3),
    'a disabled system': (world) => (world.getSystem('wind').enabled = false),
  };
  const refused = {
    ...undone,
    'a removed system': (world) => world.removeSystem('wind'),
    'an added system': (world) => world.addSystem(new System({ name: 'late' })),
    "a system's listener": (world) => world.getSystem('wind').listen('bell.rung', () => {}),
    'a handler': (world) => world.handle('bell.rung', { raised: (event) => event.prevent() }),
  };
  const createGame = () => createWorld({ schema, systems: [new System({ name: 'wind' })] });

  function assertUnchanged(world) {
    assert.deepEqual([world.paused, world.timeScale], [false, 1]);
    assert.deepEqual(
      [world.getSystem('wind')?.enabled, world.getSystem('late')],
      [true, undefined],
    );
    assert.equal(world.getEventBus().listenerCount(), 0);
    assert.equal(world.emit('bell.rung', { n: 1 }), true);
  }

  for (const [name, change] of Object.entries(refused)) {
    test(`are not a question's to change: ${name}`, () => {
      const world = createGame();
      world.handle('unit.cost', { raised: () => void change(world) });
      assertFails(() => world.ask('unit.cost'), 'READ_ONLY', 'unit.cost');
      assertUnchanged(world);
    });
  }

  for (const [name, change] of Object.entries(undone)) {
    test(`are put back after a preview or a failed input: ${name}`, () => {
      const world = createGame();
      world.handle('unit.summon', {
        apply({ data }) {
          change(world);
          assert.notEqual(data.text, 'nobody');
        },
      });
      const sim = new GenerativeSimulation(world);
      sim.preview('unit.summon', { text: 'ash' });
      assertUnchanged(world);
      assert.throws(() => sim.input('unit.summon', { text: 'nobody' }), /nobody/);
      assertUnchanged(world);
    });
  }
});
