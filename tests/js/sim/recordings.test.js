import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { defineSchema, System } from 'tickwire';
import { Playback, record } from 'tickwire/sim';
import { assertError, assertFails } from '../support/assert-error.js';
import { hear } from '../support/collect.js';
import { addSystem, range, runTicks } from '../support/readers.js';
import { describeCores } from '../support/suites.js';

const schema = defineSchema({
  events: {
    'wind.changed': { speed: 'f32' },
    'bell.rung': { n: 'i32' },
    'mote.named': { entityId: 'entity', name: 'string' },
    'total.changed': { total: 'i32' },
    'view.moved': { x: 'i32' },
  },
  requests: { 'total.add': { n: 'i32' }, 'coins.drop': { n: 'i32' } },
  components: { Mote: { x: 'f32', age: 'i32', name: 'string' }, Marked: {} },
  resources: { Tally: { total: 'i32', coins: 'i32' }, Ballast: { text: 'string' } },
});

/** Uses each kind of state: columns, entities, resources, random numbers, latest and unread events. */
class Rules extends System {
  constructor() {
    super({ name: 'rules', query: { required: ['Mote'] } });
  }

  onInitialize() {
    const { world } = this;
    const add = ({ n }) => {
      // The order of additions matters.
      const total = (world.resource('Tally').total * 3 + n) % 1_000_003;
      world.setResource('Tally', { total });
      this.eventBus.emitChanged('total.changed', { total });
    };
    this.handle('total.add', {
      raised: (e) => e.data.n < 0 && e.prevent(),
      apply: (e) => add(e.data),
    });
    this.listen('cheat.used', add);
    this.listen('mote.named', ({ entityId, name }) => world.set(entityId, 'Mote', { name }));
    this.coins = this.reader('coins.drop');
    for (let i = 0; i < 3; i++) world.spawn({ Mote: { age: -1e6 } });
  }

  onUpdate(dt) {
    const { world } = this;
    const wind = this.eventBus.latest('wind.changed')?.speed ?? 1;
    this.entities.chunks(({ count, Mote }) => {
      for (let i = 0; i < count; i++)
        [Mote.x[i], Mote.age[i]] = [Mote.x[i] + wind * dt, Mote.age[i] + 1];
    });
    for (const mote of this.entities) if (world.get(mote, 'Mote').age > 20) world.despawn(mote);
    if (world.random.int(0, 3) === 0) world.spawn({ Mote: { x: world.random.float() } });
    for (const { n } of this.coins.read()) {
      world.setResource('Tally', { coins: world.resource('Tally').coins + n });
    }
    world.emit('bell.rung', { n: world.tickCount });
  }
}

const firstMote = (world) => [...world.query({ required: ['Mote'] })][0];

await describeCores((createWorld) => {
  const createGame = (options) => createWorld({ schema, systems: [new Rules()], ...options });

  /** Records ticks, with `before(tick)` ahead of each. `states[n]` is the snapshot after n of them. */
  function recordTicks(world, count, before = () => {}) {
    const recorder = record(world);
    const states = [world.snapshot()];
    for (let tick = 1; tick <= count; tick++) {
      before(tick);
      world.tick();
      states.push(world.snapshot());
    }
    return { recording: recorder.finish(), states };
  }

  /** Steps through on a new world, which must pass through `states`. Returns the keyframes met. */
  function countKeyframes({ recording, states }, world = createGame({ seed: 99 })) {
    const playback = new Playback(world, recording);
    const restores = hear(world, 'world.restored');
    for (const [tick, state] of states.entries()) {
      assert.deepEqual(world.snapshot(), state, `the state after ${tick} ticks`);
      assert.equal(playback.step(), tick < states.length - 1);
    }
    assert.equal(playback.difference, undefined);
    return restores.length;
  }

  describe('an input is played back, with no keyframe', () => {
    const inputs = {
      emit: (world, n) => world.emit('total.add', { n }),
      'a prevented emit': (world, n) => world.emit('total.add', { n: n % 2 ? -1 : n }),
      'an emit with a string': (world, n) =>
        world.emit('mote.named', { entityId: firstMote(world), name: `né\0${n}` }),
      'an emit that a system reads': (world, n) => world.emit('coins.drop', { n }),
      emitChanged: (world, n) => world.getEventBus().emitChanged('wind.changed', { speed: n >> 2 }),
      'emitChanged for an entity': (world, n) =>
        world
          .getEventBus()
          .emitChanged(
            'mote.named',
            { entityId: firstMote(world), name: `${n >> 2}` },
            { perEntity: true },
          ),
      post: (world, n) => world.getEventBus().post('total.add', { n }),
      'a delayed post': (world, n) =>
        world.getEventBus().post('total.add', { n }, { delay: n % 7 }),
      sendColumns: (world, n) => world.writer('total.add').sendColumns({ n: [n, 2, 3] }),
      'sendColumns to a reader': (world, n) =>
        world.writer('coins.drop').sendColumns({ n: [n, 2] }),
    };
    const idle = () => recordTicks(createGame(), 30).states.at(-1);
    for (const [name, input] of Object.entries(inputs)) {
      test(name, () => {
        const world = createGame();
        const played = recordTicks(world, 30, (tick) => input(world, tick));
        assert.notDeepEqual(played.states.at(-1), idle());
        assert.equal(countKeyframes(played), 0);
      });
    }

    test('every kind at once, in order', () => {
      const world = createGame();
      const all = (tick) => Object.values(inputs).forEach((input) => input(world, tick));
      assert.equal(countKeyframes(recordTicks(world, 30, all)), 0);
    });
  });

  test('a prevented event does not hold back the rest of its columns', () => {
    const world = createGame();
    const heard = hear(world, 'total.add');
    const played = recordTicks(world, 1, () => {
      assert.equal(world.writer('total.add').sendColumns({ n: [1, -1, 2] }), 2);
    });
    assert.deepEqual(heard, [{ n: 1 }, { n: 2 }]);
    assert.equal(countKeyframes(played), 0);
  });

  const changes = {
    'a write': (world) => world.set(firstMote(world), 'Mote', { x: 5 }),
    'a column write': (world) =>
      world.query({ required: ['Mote'] }).chunks(({ Mote }) => (Mote.x[0] = 5)),
    'a resource write': (world) => world.setResource('Tally', { total: 5 }),
    'a spawn': (world) => world.spawn({ Mote: {} }),
    'a despawn': (world) => world.despawn(firstMote(world)),
    'a new component': (world) => world.set(firstMote(world), 'Marked'),
    'a random draw': (world) => world.random.float(),
    'an undeclared event that a system acts on': (world) => world.emit('cheat.used', { n: 5 }),
    'an undeclared post that a system acts on': (world) =>
      world.getEventBus().post('cheat.used', { n: 5 }),
    "reading a system's cursor": (world) => world.getSystem('rules').coins.read(),
    clearEvents: (world) => world.clearEvents('coins.drop'),
  };
  // These are inputs only where nothing else is running.
  const nestedEmits = {
    'an emit': (world) => world.emit('total.add', { n: 5 }),
    'an emit that a system reads': (world) => world.emit('coins.drop', { n: 5 }),
    emitChanged: (world) => world.getEventBus().emitChanged('wind.changed', { speed: 5 }),
    'a post': (world) => world.getEventBus().post('total.add', { n: 5 }),
  };

  describe('one keyframe holds', () => {
    for (const [name, change] of Object.entries(changes)) {
      test(`${name}, between ticks`, () => {
        const world = createGame();
        const played = recordTicks(world, 12, (tick) => {
          world.emit('coins.drop', { n: tick });
          if (tick === 5) change(world);
        });
        assert.equal(countKeyframes(played), 1);
      });
    }

    for (const [name, change] of Object.entries({ ...changes, ...nestedEmits })) {
      for (const [during, event] of Object.entries({
        'a tick': 'bell.rung',
        'an input': 'coins.drop',
      })) {
        test(`${name}, from an outside listener during ${during}`, () => {
          const world = createGame();
          let done = false;
          world.listen(event, ({ n }) => {
            if (n !== 5 || done) return;
            done = true;
            change(world);
          });
          const played = recordTicks(world, 12, (n) => world.emit('coins.drop', { n }));
          assert.equal(countKeyframes(played), 1);
        });
      }
    }

    test('many changes between two ticks, and the inputs that depend on them', () => {
      const world = createGame();
      const played = recordTicks(world, 6, (tick) => {
        for (let i = 0; tick === 3 && i < 50; i++) {
          world.emit('mote.named', { entityId: world.spawn({ Mote: {} }), name: 'new' });
        }
      });
      assert.equal(countKeyframes(played), 1);
    });

    test('a restore, after which the playback counts on', () => {
      const world = createGame();
      const start = world.snapshot();
      const played = recordTicks(world, 12, (tick) => tick === 9 && world.restore(start));
      assert.equal(countKeyframes(played), 1);
      const playback = new Playback(createGame(), played.recording);
      playback.seek(10);
      assert.deepEqual([playback.tick, playback.world.tickCount], [10, 2]);
    });

    test('what a system does on hearing of a restore, which is then not done twice', () => {
      const create = () => {
        const world = createGame();
        addSystem(world, { name: 'undo' }).listen('world.restored', () => {
          world.emit('total.add', { n: world.random.int(1, 9) });
          world.spawn();
        });
        return world;
      };
      const world = create();
      const start = world.snapshot();
      const played = recordTicks(world, 12, (tick) => tick === 9 && world.restore(start));
      assert.equal(countKeyframes(played, create()), 1);
      assert.equal(new Playback(create(), played.recording).verify(), undefined);
    });

    test("a system's restore, during a tick", () => {
      const create = () => {
        const world = createGame();
        const start = world.snapshot();
        addSystem(world, { name: 'rewind' }, () => world.tickCount === 8 && world.restore(start));
        return world;
      };
      const { recording, states } = recordTicks(create(), 12);
      const playback = new Playback(create(), recording);
      assert.equal(playback.verify(), undefined);
      assert.deepEqual(playback.world.snapshot(), states[12]);
    });
  });

  test('what changes nothing adds nothing to a recording', () => {
    const world = createGame();
    const reader = world.reader('bell.rung');
    const look = () => {
      world.get(firstMote(world), 'Mote');
      world.query({ required: ['Mote'] }).chunks(({ Mote }) => Mote.x[0]);
      world.emit('menu.opened', { page: 1 });
      world.getEventBus().post('menu.closed');
      reader.read();
      world.hash();
      world.snapshot();
    };
    world.listen('bell.rung', look);
    world.listen('bell.rung', ({ n }) => world.emit('view.moved', { x: n }));
    assert.deepEqual(
      recordTicks(world, 40, look).recording,
      recordTicks(createGame(), 40).recording,
    );
  });

  test("a world's own handler is a rule, which needs no keyframe and runs during a seek", () => {
    const create = () => {
      const world = createGame();
      world.handle('bell.rung', { apply: ({ data }) => world.emit('total.add', data) });
      return world;
    };
    const played = recordTicks(create(), 20);
    assert.equal(countKeyframes(played, create()), 0);
    assert.equal(new Playback(create(), played.recording).verify(), undefined);
  });

  test('a recording starts and ends anywhere, with or without a tick', () => {
    for (const ticks of [0, 3]) {
      const world = createGame();
      runTicks(world, 10);
      world.getEventBus().post('total.add', { n: 4 }, { delay: 1 });
      const recorder = record(world);
      runTicks(world, ticks);
      world.emit('total.add', { n: 7 });
      world.spawn();
      const playback = new Playback(createGame(), recorder.finish());
      assert.deepEqual([playback.firstTick, playback.lastTick], [10, 10 + ticks]);
      while (playback.step());
      assert.deepEqual(playback.world.snapshot(), world.snapshot());
    }
  });

  test('ticks that `advance` runs are recorded, however they fall into frames', () => {
    const world = createGame();
    const recorder = record(world);
    for (const n of range(40)) {
      world.emit('coins.drop', { n });
      world.advance((n % 5) / 100);
    }
    const playback = new Playback(createGame(), recorder.finish());
    assert.equal(playback.verify(), undefined);
    assert.deepEqual(playback.world.snapshot(), world.snapshot());
  });

  test('a playback ignores outside emits and refuses ticks, until it is closed', () => {
    const played = recordTicks(createGame(), 10);
    const world = createGame();
    const playback = new Playback(world, played.recording);
    const meddle = () => {
      for (const emit of Object.values(nestedEmits)) emit(world);
      world.emit('cheat.used', { n: 1 });
      assert.equal(world.writer('coins.drop').sendColumns({ n: [1] }), 0);
    };
    const stop = world.listen('bell.rung', meddle);
    do meddle();
    while (playback.step());
    stop();
    assert.deepEqual(world.snapshot(), played.states[10]);
    assertFails(() => world.tick(), 'READ_ONLY', 'playback');
    assertFails(() => world.advance(1), 'READ_ONLY', 'playback');

    playback.close();
    assert.equal(world.emit('total.add', { n: 1 }), true);
    world.tick();
    assert.equal(world.tickCount, 11);
    assertFails(() => playback.step(), 'WRONG_MODE');
  });

  test('listeners hear in a playback what they heard in the game', () => {
    const [world, other] = [createGame(), createGame()];
    const heard = hear(world, '*');
    const { recording } = recordTicks(world, 20, (n) => world.emit('total.add', { n }));
    const playback = new Playback(other, recording);
    const again = hear(other, '*');
    while (playback.step());
    assert.deepEqual(again, heard);
  });

  test('a seek reaches the recorded state, forwards and back, across keyframes', () => {
    const world = createGame();
    const { recording, states } = recordTicks(world, 900, (n) => {
      if (n % 3 === 0) world.getEventBus().post('total.add', { n }, { delay: 5 });
      if (n % 4 === 0) world.emit('coins.drop', { n });
      if (n === 101) world.spawn({ Mote: {} });
      if (n === 700) world.getEventBus().once('bell.rung', () => world.random.float());
    });
    const playback = new Playback(createGame(), recording);
    const ticks = [900, 0, 100, 101, 100, 99, 700, 699, 701, 259, 260, 258, 520, 520, 900, 899, 1];
    for (const tick of ticks) {
      playback.seek(tick);
      assert.equal(playback.tick, tick);
      assert.deepEqual(playback.world.snapshot(), states[tick], `tick ${tick}`);
    }
    playback.step();
    assert.deepEqual(playback.world.snapshot(), states[2]);
    assert.equal(playback.difference, undefined);
    for (const tick of [-1, 901, 1.5]) assertFails(() => playback.seek(tick), 'INVALID_ARGUMENT');
    assert.equal(playback.tick, 2);
  });

  test('of a seek, outside code hears only world.restored and the latest payloads', () => {
    const source = createGame();
    const { recording } = recordTicks(source, 50, (n) => source.emit('total.add', { n }));
    const world = createGame();
    const playback = new Playback(world, recording);
    const [heard, totals] = [hear(world, '*'), []];
    world.listen('total.changed', ({ total }) => totals.push(total), { latest: true });
    for (const tick of [40, 3]) {
      playback.seek(tick);
      assert.deepEqual(
        heard.splice(0).map(({ type }) => type),
        ['world.restored'],
      );
      assert.deepEqual(totals.splice(0), [world.resource('Tally').total]);
    }
  });

  describe('a difference at tick 137 is reported', () => {
    function verifyWith(change) {
      const { recording } = recordTicks(createGame(), 200);
      const world = createGame();
      const entity = firstMote(world);
      addSystem(world, { name: 'fault' }, () => world.tickCount === 137 && change(world, entity));
      const playback = new Playback(world, recording);
      const difference = playback.verify();
      assert.equal(world.tickCount, 137);
      return { difference, entity, playback };
    }

    for (const [field, value] of Object.entries({ x: 0.25, age: 0, name: 'other' })) {
      test(`with the entity and its field ${field}`, () => {
        const { difference, entity } = verifyWith((world, mote) =>
          world.setField(mote, 'Mote', field, value),
        );
        assert.deepEqual(difference, { tick: 137, entity, component: 'Mote', field });
      });
    }

    test('with the resource and its field', () => {
      const { difference } = verifyWith((world) => world.setResource('Tally', { coins: 1 }));
      assert.deepEqual(difference, { tick: 137, component: 'Tally', field: 'coins' });
    });

    test('with a component that should not be there', () => {
      const { difference, entity } = verifyWith((world, mote) => world.set(mote, 'Marked'));
      assert.deepEqual(difference, { tick: 137, entity, component: 'Marked' });
    });

    test('as the tick alone, when several things differ', () => {
      const { difference } = verifyWith((world, mote) => world.set(mote, 'Mote', { x: 9, age: 9 }));
      assert.deepEqual(difference, { tick: 137 });
    });

    test('and stays the first, as the playback goes on', () => {
      const { difference, playback } = verifyWith((world, mote) =>
        world.set(mote, 'Mote', { x: 9 }),
      );
      while (playback.step());
      assert.deepEqual([playback.tick, playback.difference], [200, difference]);
    });
  });

  test('a recording must be finished or closed before the world does anything else', () => {
    const { recording } = recordTicks(createGame(), 1);
    const world = createGame();
    const recorder = record(world);
    assertFails(() => record(world), 'WRONG_MODE', 'Finish');
    assertFails(() => new Playback(world, recording), 'WRONG_MODE', 'Finish');
    world.tick();
    assert.deepEqual(recorder.finish(), recording);
    assertFails(() => recorder.finish(), 'WRONG_MODE');
    record(world).close();
    assert.equal(new Playback(world, recording).verify(), undefined);
  });

  test('a world with another step refuses the recording, and is unchanged', () => {
    const { recording } = recordTicks(createGame(), 1);
    const world = createGame({ step: 1 / 30 });
    const before = world.snapshot();
    assertFails(() => new Playback(world, recording), 'SCHEMA_MISMATCH', 'step');
    assert.deepEqual(world.snapshot(), before);
  });

  describe('out of memory, the game goes on and the recording keeps its whole ticks', () => {
    const text = 'x'.repeat(20_000);
    const fillers = {
      inputs: (world) => world.emit('mote.named', { entityId: firstMote(world), name: text }),
      keyframes: (world, n) => world.setResource('Ballast', { text: text + n }),
    };
    for (const [name, fill] of Object.entries(fillers)) {
      test(`filled with ${name}`, () => {
        const errors = [];
        const world = createGame({ memory: 4 * 2 ** 20 });
        const recorder = record(world);
        const hashes = [world.hash()];
        for (const n of range(300)) {
          fill(world, n);
          try {
            world.tick();
          } catch (error) {
            errors.push(error);
          }
          hashes.push(world.hash());
        }
        const playback = new Playback(createGame(), recorder.finish());
        assert.ok(playback.lastTick > 20 && playback.lastTick < 300, `${playback.lastTick} ticks`);
        assertError(errors[0], 'OUT_OF_MEMORY', `before tick ${playback.lastTick + 1}`);
        assert.deepEqual([errors.length, world.tickCount], [1, 300]);
        assert.equal(playback.verify(), undefined);
        assert.equal(playback.world.hash(), hashes[playback.lastTick]);
        assert.equal(countKeyframes(recordTicks(world, 2)), 0);
      });
    }
  });

  test('a recording too large for a world is refused, and the world is unchanged', () => {
    const source = createGame();
    source.setResource('Ballast', { text: 'x'.repeat(2 ** 21) });
    const world = createGame({ memory: 4 * 2 ** 20 });
    const before = world.snapshot();
    assertFails(() => new Playback(world, record(source).finish()), 'OUT_OF_MEMORY');
    assert.deepEqual(world.snapshot(), before);
    assert.equal(world.emit('total.add', { n: 1 }), true);
  });
});
