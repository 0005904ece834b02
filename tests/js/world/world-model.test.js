// Random scripts must do the same to a world, with listeners in C and JS, as to a plain model.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { DrivenWorld } from '../support/driven-world.js';
import { ModelWorld } from '../support/model-world.js';
import { seedCount, testSeed } from '../support/seeds.js';
import { describeBuilds, fixture } from '../support/suites.js';

const name = fc.constantFrom('game.base', 'game.sub', 'game.other');
const index = fc.nat(15);
const step = (op, fields, weight = 1) => ({
  weight,
  arbitrary: fc.record({ op: fc.constant(op), ...fields }),
});
const reaction = (...actions) => ({
  action: fc.constantFrom(...actions),
  emits: name,
  victim: index,
});
const anywhere = ['nothing', 'fail', 'emit', 'unsubscribe', 'despawn'];
const where = fc.constantFrom('c', 'js', 'system');

const steps = fc.array(
  fc.oneof(
    step('listen', { topic: name, where, once: fc.boolean(), ...reaction(...anywhere) }, 3),
    step('listen', { topic: name, where, follows: index, ...reaction(...anywhere) }, 3),
    step('listen', { topic: fc.constant('game.*'), where, ...reaction(...anywhere) }),
    step('listen', {
      topic: name,
      where: fc.constantFrom('js', 'system'),
      ...reaction('listen', 'removeSystem'),
    }),
    step(
      'listen',
      {
        topic: name,
        where,
        handler: fc.constant(true),
        ...reaction(...anywhere, 'prevent', 'edit'),
      },
      2,
    ),
    step('unsubscribe', { victim: index }),
    step('emit', { name, target: index, fuel: fc.nat(2) }, 6),
    step('post', { name, target: index, delay: fc.nat(2) }),
    step('spawn', { hp: fc.nat(99) }, 3),
    step('despawn', { target: index }),
    step('addSystem', {
      stage: fc.constantFrom('first', 'update', 'last'),
      ...reaction('emit', 'fail', 'removeSystem'),
    }),
    step('removeSystem', { victim: index }),
    step('tick', {}, 2),
    step('snapshot', {}),
    step('restore', { victim: index }),
  ),
  { maxLength: 60, size: 'max' },
);

const pick = (items, at) => items[at % items.length];

/** Runs a script on either kind of world, and notes all that can be seen of it. */
class Player {
  notes = [];
  entities = [1];
  /** By id. C can end only its own. */
  stops = [];
  systems = [];
  snapshots = [];

  constructor(makeWorld) {
    this.world = makeWorld(
      (system) => this.notes.push(['error', system]),
      ({ id, name, target, fuel }) => this.notes.push([id, name, target, fuel]),
    );
  }

  react(script, event) {
    const { world } = this;
    const { id, action, victim, where } = script;
    const { entityId, fuel } = event.data;
    this.notes.push([id, event.name, entityId, fuel]);
    if (action === 'fail') throw new Error('failed');
    if (action === 'emit' && fuel > 0) world.emit(script.emits, { entityId, fuel: fuel - 1 });
    if (action === 'unsubscribe' && (where !== 'c' || this.stops[victim]?.inC))
      this.stops[victim]?.stop();
    if (action === 'despawn') world.despawn(entityId);
    if (action === 'prevent' && fuel === 1) event.prevented = true;
    if (action === 'edit') event.data.entityId = 1;
    if (action === 'removeSystem') this.removeSystem(script);
    if (action === 'listen' && fuel === 2)
      world.subscribe({ topic: script.emits }, () => this.notes.push([id, 'added']));
  }

  listen(options) {
    const { world } = this;
    const { where, follows, once = false, handler = false } = options;
    const key = follows === undefined ? undefined : pick(this.entities, follows);
    const system = where === 'system' ? this.systems.at(-1) : undefined;
    const script = { ...options, id: this.stops.length, key, once, handler, system };
    const stop =
      where === 'c' && world.subscribeInC
        ? world.subscribeInC(script)
        : world.subscribe(script, (event) => this.react(script, event));
    this.stops.push({ stop, inC: where === 'c' });
  }

  addSystem(script) {
    const id = `system ${this.systems.length}`;
    const update = () => this.react({ ...script, id }, { data: { entityId: 1, fuel: 1 } });
    this.systems.push(this.world.addSystem(id, script.stage, update));
  }

  removeSystem({ victim }) {
    if (this.systems.length > 0) this.world.removeSystem(pick(this.systems, victim));
  }

  restore({ victim }) {
    if (this.snapshots.length > 0) this.world.restore(pick(this.snapshots, victim));
  }

  unsubscribe = ({ victim }) => void this.stops[victim]?.stop();
  emit = ({ name, target, fuel }) =>
    this.world.emit(name, { entityId: pick(this.entities, target), fuel });
  post = ({ name, target, delay }) =>
    this.world.post(name, { entityId: pick(this.entities, target), fuel: 1 }, delay);
  spawn = ({ hp }) => this.entities.at(this.entities.push(this.world.spawn(hp)) - 1);
  despawn = ({ target }) => this.world.despawn(pick(this.entities, target));
  tick = () => this.world.tick();
  snapshot = () => void this.snapshots.push(this.world.snapshot());

  take(step) {
    const result = this[step.op](step);
    return { result, notes: this.notes.splice(0), ...this.world.summary() };
  }
}

await describeBuilds(fixture('puppet.c'), (createWorld) => {
  test('a world does what the model does, step by step', () => {
    let calls = 0;
    const agrees = (script) => {
      const model = new Player((onError) => new ModelWorld(onError));
      const real = new Player((...callbacks) => new DrivenWorld(createWorld, ...callbacks));
      for (const step of script) {
        const expected = model.take(step);
        assert.deepEqual(real.take(step), expected);
        calls += expected.notes.length;
      }
    };
    const numRuns = seedCount(400);
    fc.assert(fc.property(steps, agrees), { seed: testSeed(1), numRuns });
    assert.ok(calls > 20 * numRuns, `The scripts made only ${calls} calls`);
  });
});
