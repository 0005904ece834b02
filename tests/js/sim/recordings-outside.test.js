// Recordings of games whose systems, columns or memory were not left alone.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { createWorld, defineSchema, System } from 'tickwire';
import { Playback, record } from 'tickwire/sim';
import { assertError } from '../support/assert-error.js';
import { hear } from '../support/collect.js';

const schema = defineSchema({
  events: { 'mote.hit': { entityId: 'entity' }, 'wind.toggled': {}, 'tick.ended': {} },
  components: { Mote: { x: 'i32' }, Health: { hp: 'i32' }, Mark: {}, Name: { text: 'string' } },
  resources: { Tally: { total: 'i32' } },
});

const system = (name, hooks) => Object.assign(new System({ name }), hooks);
const total = (world) => world.resource('Tally').total;

function createGame(setUp, options) {
  const world = createWorld({ schema, memory: 2 * 2 ** 20, ...options });
  const onUpdate = () => world.setResource('Tally', { total: total(world) + 1 });
  world.addSystem(system('wind', { onUpdate }));
  world.addSystem(system('clock', { onUpdate: () => world.emit('tick.ended') }));
  world.handle('wind.toggled', { apply: () => void (world.getSystem('wind').enabled ^= true) });
  for (let x = 0; x < 3; x++) world.spawn({ Mote: { x }, Health: {} });
  setUp?.(world);
  return world;
}

/** A playback gives up its checkpoints once its rules have changed. */
function seekByKeyframes(playback) {
  playback.seek(playback.firstTick);
  playback.world.handle('mote.hit', { applied() {} })();
}

/** Records a game with `before(world, tick)` ahead of each tick, and checks every way to play it. */
function assertPlaysBack({ setUp, before = () => {}, ticks = 6 }) {
  const world = createGame(setUp);
  const recorder = record(world);
  const stateOf = (of) => ({ hash: of.hash(), wind: of.getSystem('wind')?.enabled ?? false });
  const states = [world.hash()];
  for (let tick = 1; tick <= ticks; tick++) {
    before(world, tick);
    world.tick();
    states.push(stateOf(world));
  }
  const recording = recorder.finish();
  for (const prepare of [() => {}, seekByKeyframes]) {
    const playback = new Playback(createGame(setUp), recording);
    prepare(playback);
    assert.equal(playback.verify(), undefined);
    for (let tick = ticks; tick > 0; tick -= Math.ceil(ticks / 10)) {
      playback.seek(tick);
      assert.deepEqual(stateOf(playback.world), states[tick], `at tick ${tick}`);
    }
  }
  return recording;
}

describe('outside code writes a column and emits from the loop, and the rule', () => {
  const rules = {
    'sets that component': (world, mote) => world.set(mote, 'Mote', {}),
    'sets another': (world, mote) => world.set(mote, 'Health', { hp: 4 }),
    'adds one': (world, mote) => world.set(mote, 'Mark'),
    'removes one': (world, mote) => world.remove(mote, 'Health'),
    'takes a hash': (world) => world.hash(),
  };
  const before = (world) =>
    world.query({ required: ['Mote'] }).chunks(({ count, entities, Mote }) => {
      for (let i = 0; i < count; i++) {
        Mote.x[i] += 10;
        world.emit('mote.hit', { entityId: entities[i] });
      }
    });
  for (const [name, rule] of Object.entries(rules)) {
    const setUp = (world) =>
      world.handle('mote.hit', { apply: ({ data }) => void rule(world, data.entityId) });
    test(name, () => void assertPlaysBack({ setUp, before }));
  }
});

describe('a recording follows a system that is', () => {
  const toggle = (world) => (world.getSystem('wind').enabled ^= true);
  const changes = {
    'disabled and enabled': (world, tick) => tick % 2 || toggle(world),
    'disabled by a listener, within a tick': (world, tick) =>
      tick === 3 && world.getEventBus().once('tick.ended', () => toggle(world)),
    'disabled beside a keyframe'(world, tick) {
      if (tick === 2) toggle(world);
      world.spawn();
    },
    removed: (world, tick) => tick === 3 && world.removeSystem('wind'),
    added: (world, tick) =>
      tick === 3 && world.addSystem(system('late', { onUpdate: () => world.spawn() })),
    'switched by a rule': (world, tick) => tick % 3 || world.emit('wind.toggled'),
  };
  for (const [name, before] of Object.entries(changes)) {
    test(name, () => void assertPlaysBack({ before }));
  }

  test('switched by a rule, in a game so long that the playback takes snapshots', () => {
    const before = (world, tick) => tick % 170 || world.emit('wind.toggled');
    assertPlaysBack({ before, ticks: 1200 });
  });

  test('disabled before the recording began', () => {
    const world = createGame(toggle);
    const recorder = record(world);
    world.tick();
    assert.equal(new Playback(createGame(), recorder.finish()).verify(), undefined);
  });

  test('disabled, with no keyframe', () => {
    const recording = assertPlaysBack({ before: changes['disabled and enabled'] });
    const playback = new Playback(createGame(), recording);
    const restores = hear(playback.world, 'world.restored');
    while (playback.step());
    assert.deepEqual(restores, []);
  });
});

test("a recording follows a system's listener that is added and given the latest payload", () => {
  const setUp = (world) => world.getEventBus().emitChanged('mote.hit', { entityId: 1 });
  const before = (world, tick) =>
    tick === 2 && world.getSystem('wind').listen('mote.hit', () => world.spawn(), { latest: true });
  assertPlaysBack({ setUp, before });
});

describe('a recording follows a listener that ends a later rule for the same event', () => {
  const ends = {
    'by unsubscribing': (world) => world.getSystem('wind').stop(),
    'by removing its system': (world) => world.removeSystem('wind'),
  };
  for (const [name, end] of Object.entries(ends)) {
    test(name, () => {
      const create = (listener) =>
        createGame((world) => {
          world.listen('mote.hit', () => listener?.(world));
          const wind = world.getSystem('wind');
          wind.stop = wind.listen('mote.hit', () => world.spawn());
        });
      const world = create(end);
      const recorder = record(world);
      world.emit('mote.hit', { entityId: 1 });
      world.tick();
      assert.equal(new Playback(create(), recorder.finish()).verify(), undefined);
    });
  }
});

describe("a seek gives the state after a rule's restore", () => {
  const places = {
    'in an update': (world, onUpdate) => world.addSystem(system('undo', { onUpdate })),
    'in a handler': (world, applied) => world.handle('tick.ended', { applied }),
  };
  for (const [name, add] of Object.entries(places)) {
    const setUp = (world) => {
      const start = world.snapshot();
      add(world, () => void (total(world) === 3 && world.restore(start)));
    };
    test(name, () => void assertPlaysBack({ setUp, ticks: 8 }));

    test(`${name}, on hearing of which outside code switches a system and restores`, () => {
      const before = (world, tick) => {
        if (tick !== 2) return;
        const snapshot = world.snapshot();
        world.getEventBus().once('world.restored', () => {
          world.getSystem('wind').enabled = false;
          world.restore(snapshot);
        });
      };
      assertPlaysBack({ setUp, before });
    });
  }
});

test('finish returns the whole ticks so far when entities have filled the memory', () => {
  for (let ticks = 1; ticks < 80; ticks++) {
    const world = createGame(undefined, { memory: 1.5 * 2 ** 20 });
    const recorder = record(world);
    for (let tick = 0; tick < ticks; tick++) world.tick();
    for (const text of ['x'.repeat(3000), 'x'.repeat(ticks)]) {
      try {
        for (;;) world.spawn({ Name: { text } });
      } catch (error) {
        assertError(error, 'OUT_OF_MEMORY');
      }
    }
    const playback = new Playback(createGame(), recorder.finish());
    assert.equal(playback.verify(), undefined);
    assert.deepEqual([playback.lastTick, total(playback.world)], [ticks, ticks]);
  }
});
