// One world takes detours while observers come and go. It must always match a straight run of the
// operations that survive, in a world with no observers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { trace } from 'tickwire/debug';
import { GenerativeSimulation } from 'tickwire/sim';
import { createAuraGame } from '../support/aura-game.js';
import { chooser } from '../support/random-game.js';
import { testSeeds } from '../support/seeds.js';
import { describeBuilds, fixture } from '../support/suites.js';
import { sorted, stateOf } from '../support/units.js';
import { validate } from '../support/validate.js';

const SEEDS = testSeeds(8);
const STEPS = 150;
const CHECKPOINTS = 4;

/** A game in one world. An operation is the payload of a turn, or 'tick'. */
class Run {
  constructor(createWorld, seed, generative) {
    this.errors = [];
    const onError = (error) => this.errors.push(error);
    Object.assign(this, createAuraGame(createWorld, { seed, onError }));
    if (generative) this.sim = new GenerativeSimulation(this.world);
  }

  /** Returns the calls of rules that the operation led to. */
  apply(operation) {
    const { world, sim, calls } = this;
    calls.length = 0;
    if (operation === 'tick') (sim ?? world).tick();
    else if (sim) sim.input('turn.random', operation);
    else world.emit('turn.random', operation);
    return [...calls];
  }
}

/** Makes an observer of a random kind, and returns a function that ends it. */
function observe(world, pick) {
  const bus = world.getEventBus();
  const look = () => world.hash();
  const name = pick(['unit.hit', 'score.changed', 'entity.despawned', 'world.restored']);
  const options = { latest: pick([true, false]) };
  const read = (readerOptions) => {
    const reader = world.reader(name, readerOptions);
    const end = bus.on('score.changed', () => reader.read());
    return () => [end(), reader.close()];
  };
  return pick([
    () => bus.on(name, look, options),
    () => bus.once(name, look),
    () => bus.on(pick(['*', 'unit.*']), () => {}),
    () => bus.onForEntity('unit.hit', pick([0, ...world.query()]), look, options),
    () => read({ mode: 'lastTick' }),
    () => read({ lossless: pick([true, false]) }),
    () => {
      const query = world.query({ required: [pick(['Doubling', 'Weakening', 'Tripling'])] });
      return bus.on(name, () => assert.equal([...query].length, query.size));
    },
    () => {
      const traced = trace(world, { capacity: 10, onWarning() {} });
      return () => traced.stop();
    },
  ])();
}

class Model {
  /** The operations that lead straight to the present state. */
  history = [];
  snapshots = [];
  checkpoints = [];
  observers = [];
  callsCompared = 0;

  constructor(createWorld, seed, generative) {
    this.newRun = (worldSeed = seed) => new Run(createWorld, worldSeed, generative);
    this.choose = chooser(seed);
    this.pick = (items) => items[this.choose(items.length)];
    [this.run, this.straight] = [this.newRun(), this.newRun()];
  }

  randomTurn() {
    return { moves: Array.from({ length: 1 + this.choose(4) }, () => this.choose(1e9)) };
  }

  advance(operation) {
    const calls = this.run.apply(operation);
    assert.deepEqual(calls, this.straight.apply(operation));
    this.callsCompared += calls.length;
    this.history = [...this.history, operation];
  }

  runStraightTo(history) {
    this.straight.world.dispose();
    this.straight = this.newRun();
    for (const operation of history) this.straight.apply(operation);
    this.history = history;
  }

  check() {
    const { world, auras, errors } = this.run;
    validate(world);
    assert.deepEqual([...errors, ...this.straight.errors], []);
    assert.deepEqual(stateOf(world), stateOf(this.straight.world));
    for (const aura of auras) assert.deepEqual(sorted(aura.bearers), sorted(aura.entities));
  }

  tick() {
    this.advance('tick');
  }

  input() {
    this.advance(this.randomTurn());
  }

  preview() {
    this.run.sim.preview('turn.random', this.randomTurn());
  }

  failingInput() {
    const turn = { ...this.randomTurn(), failAfter: this.choose(3) };
    assert.throws(() => this.run.apply(turn), /The turn has failed/);
  }

  snapshot() {
    this.snapshots.push({ bytes: this.run.world.snapshot(), history: this.history });
  }

  restore() {
    if (this.snapshots.length === 0) this.snapshot();
    const { bytes, history } = this.pick(this.snapshots);
    this.run.world.restore(bytes);
    this.runStraightTo(history);
  }

  moveToNewWorld() {
    const bytes = this.run.world.snapshot();
    this.run.world.dispose();
    this.run = this.newRun(0);
    this.run.world.restore(bytes);
    [this.checkpoints, this.observers] = [[], []];
  }

  checkpoint() {
    const { checkpoints, history } = this;
    const slot = checkpoints.length < CHECKPOINTS ? checkpoints.length : this.choose(CHECKPOINTS);
    checkpoints[slot] = { saved: this.run.world.checkpoint(checkpoints[slot]?.saved), history };
  }

  rewind() {
    if (this.checkpoints.length === 0) this.checkpoint();
    const { saved, history } = this.pick(this.checkpoints);
    this.run.world.rewind(saved);
    this.runStraightTo(history);
  }

  addObserver() {
    this.observers.push(observe(this.run.world, this.pick));
  }

  endObserver() {
    if (this.observers.length > 0)
      this.observers.splice(this.choose(this.observers.length), 1)[0]();
  }
}

// The steps, which are methods of Model, and how often each is taken.
const ORDINARY = {
  tick: 6,
  input: 10,
  snapshot: 2,
  restore: 2,
  moveToNewWorld: 1,
  checkpoint: 4,
  rewind: 4,
  addObserver: 4,
  endObserver: 2,
};
const GENERATIVE = { ...ORDINARY, preview: 5, failingInput: 5 };

await describeBuilds(fixture('auras.c'), (createWorld) => {
  function checkSeeds(t, weights, generative) {
    const steps = Object.entries(weights).flatMap(([name, weight]) => Array(weight).fill(name));
    for (const seed of SEEDS) {
      const model = new Model(createWorld, seed, generative);
      const taken = [];
      try {
        while (taken.length < STEPS) {
          taken.push(model.pick(steps));
          model[taken.at(-1)]();
          model.check();
        }
        assert.ok(model.callsCompared > STEPS);
      } catch (error) {
        t.diagnostic(`Seed ${seed}, step ${taken.length}, ending: ${taken.slice(-8).join(', ')}`);
        throw error;
      }
    }
  }

  test('an ordinary world matches a straight run through restores and rewinds', (t) =>
    checkSeeds(t, ORDINARY, false));

  test('so does a generative one, through previews and failed inputs too', (t) =>
    checkSeeds(t, GENERATIVE, true));
});
