// Random operations, from fixed seeds, must leave a world agreeing with a plain model of it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineSchema, System } from 'tickwire';
import { testSeeds } from '../support/seeds.js';
import { describeCores } from '../support/suites.js';

const schema = defineSchema({
  events: {
    'unit.affected': { entityId: 'i32' },
    'unit.damaged': { $extends: 'unit.affected' },
    'door.opened': { entityId: 'i32' },
  },
  components: { Health: { hp: 'i32' }, Name: { text: 'string' }, Frozen: {} },
});
const description = { required: ['Health'], excluded: ['Frozen'] };
const seeds = testSeeds(5);
const sorted = (entities) => [...entities].sort((a, b) => a - b);
const pick = (random, items) => items[random.int(0, items.length - 1)];

class Roster extends System {
  members = new Set();

  constructor() {
    super({ name: 'roster', query: description });
  }
  onEntityAdded(entity) {
    assert.ok(!this.members.has(entity));
    this.members.add(entity);
  }
  onEntityRemoved(entity) {
    assert.ok(this.members.delete(entity));
  }
}

function exerciseEntities(world) {
  const { random } = world;
  const query = world.query(description);
  const roster = new Roster();
  world.addSystem(roster);
  const model = new Map();
  const matching = () =>
    sorted(model.keys()).filter((e) => model.get(e).Health && !model.get(e).Frozen);
  const values = {
    Health: () => ({ hp: random.int(0, 99) }),
    Name: () => ({ text: 'n'.repeat(random.int(0, 40)) }),
    Frozen: () => ({}),
  };
  const names = Object.keys(values);
  const reshaped = [];

  function change() {
    const entity = model.size > 0 && pick(random, [...model.keys()]);
    const name = pick(random, names);
    const action = entity ? pick(random, ['spawn', 'set', 'set', 'remove', 'despawn']) : 'spawn';
    if (action === 'spawn' || model.size < 20) {
      const chosen = names.filter(() => random.int(0, 1));
      const components = Object.fromEntries(chosen.map((each) => [each, values[each]()]));
      model.set(world.spawn(components), components);
    } else if (action === 'set') {
      if (!model.get(entity)[name]) reshaped.push(entity);
      world.set(entity, name, (model.get(entity)[name] = values[name]()));
    } else if (action === 'remove') {
      if (model.get(entity)[name]) reshaped.push(entity);
      assert.equal(world.remove(entity, name), name in model.get(entity));
      delete model.get(entity)[name];
    } else {
      reshaped.push(entity);
      assert.equal(world.despawn(entity), model.delete(entity));
    }
  }

  function changeInsideChunks(depth) {
    const unvisited = new Set(matching());
    const start = reshaped.length;
    query.chunks(({ count, entities, Health }) => {
      for (let i = 0; i < count; i++) {
        if (entities[i] === 0) continue;
        if (random.int(0, 2) === 0) change();
        if (depth < 2 && random.int(0, 20) === 0) changeInsideChunks(depth + 1);
        if (entities[i] === 0) continue;
        assert.ok(unvisited.delete(entities[i]), 'a row is an entity that matched, seen once');
        assert.equal(Health.hp[i], model.get(entities[i]).Health.hp);
        model.get(entities[i]).Health = { hp: ++Health.hp[i] };
      }
    });
    const missed = [...unvisited].filter((entity) => !reshaped.includes(entity, start));
    assert.deepEqual(missed, [], 'only an entity that left its row may be missed');
  }

  for (let round = 0; round < 60; round++) {
    for (let i = 0; i < 10; i++) change();
    changeInsideChunks(0);
    for (const [entity, components] of model) {
      for (const name of names) assert.deepEqual(world.get(entity, name), components[name]);
    }
    assert.equal(query.size, matching().length);
    assert.deepEqual(sorted(query), matching());
    assert.deepEqual(sorted(roster.members), matching());
  }
}

/** The bus's rules of order, as plainly as they can be written. */
function createModelBus() {
  const subscriptions = new Set();
  const subscribe = (subscription) => {
    subscriptions.add(subscription);
    return () => subscriptions.delete(subscription);
  };
  return {
    on: (name, listener) => subscribe({ name, listener }),
    once: (name, listener) => subscribe({ name, listener, once: true }),
    onForEntity: (name, key, listener) => subscribe({ name, key, listener }),
    listenerCount: () => subscriptions.size,
    emit(type, { entityId }) {
      const names = type === 'unit.damaged' ? [type, 'unit.affected'] : [type];
      const all = [...subscriptions];
      for (const subscription of [
        ...all.filter(({ name, key }) => names.includes(name) && key === undefined),
        ...all.filter(({ name, key }) => names.includes(name) && key === entityId),
        ...all.filter(({ name }) => name.endsWith('*') && type.startsWith(name.slice(0, -1))),
      ]) {
        if (!subscriptions.has(subscription)) continue;
        if (subscription.once) subscriptions.delete(subscription);
        subscription.listener();
      }
    },
  };
}

/** Subscribes, unsubscribes and emits, inside listeners too. Returns who was called, in order. */
function exerciseBus(bus, random) {
  const events = ['unit.affected', 'unit.damaged', 'door.opened'];
  const calls = [];
  const stops = [];
  let depth = 0;

  function act() {
    const action = pick(random, ['on', 'once', 'onForEntity', 'stop', 'stop', 'stop', 'emit']);
    const id = stops.length;
    const listener = () => {
      calls.push(id);
      if (random.int(0, 3) === 0) act();
    };
    if (action === 'onForEntity') {
      stops.push(bus.onForEntity(pick(random, events), random.int(0, 2), listener));
    } else if (action === 'on' || action === 'once') {
      stops.push(bus[action](pick(random, [...events, '*', 'unit.*']), listener));
    } else if (action === 'stop') {
      stops.at(-random.int(1, 6))?.();
    } else if (depth < 3 && calls.length < 5000) {
      depth++;
      bus.emit(pick(random, events), { entityId: random.int(0, 2) });
      depth--;
    }
  }

  for (let i = 0; i < 300; i++) act();
  return { calls, listeners: bus.listenerCount() };
}

await describeCores((createWorld) => {
  for (const seed of seeds) {
    test(`entities agree with a model, inside and outside chunk loops (seed ${seed})`, () => {
      exerciseEntities(createWorld({ schema, seed }));
    });

    test(`listeners run in the order of a model (seed ${seed})`, () => {
      const world = createWorld({ schema, seed });
      const expected = exerciseBus(createModelBus(), createWorld({ seed }).random);
      assert.ok(expected.calls.length > 100);
      assert.deepEqual(exerciseBus(world.getEventBus(), world.random), expected);
    });
  }
});
