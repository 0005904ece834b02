// What someone used to eventemitter3, Babylon.js or class fields writes works, or says what to write.
import assert from 'node:assert/strict';
import { afterEach, beforeEach, describe, mock, test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { createWorld, defineSchema, System } from 'tickwire';
import { GenerativeSimulation, Playback, record, RegenerativeSimulation } from 'tickwire/sim';
import { assertError, assertFails } from '../support/assert-error.js';
import { collectErrors, hear } from '../support/collect.js';

const point = { x: 'f32', y: 'f32' };
const schema = defineSchema({
  events: { 'unit.moved': point },
  requests: { 'score.add': {} },
  questions: { 'path.cost': point },
  components: { Position: point, Frozen: {} },
  resources: { Camera: point, Score: { total: 'i32' } },
});

const makeWorld = (options) => createWorld({ schema, memory: 4 << 20, ...options });

let warnings;
beforeEach(() => {
  warnings = [];
  mock.method(console, 'warn', (message) => warnings.push(message));
});
// So a test that expects no warning need not say so.
afterEach(() => {
  mock.restoreAll();
  assert.deepEqual(warnings, []);
});

function assertWarnedOnce(pattern) {
  const taken = warnings.splice(0);
  assert.equal(taken.length, 1, taken.join('\n'));
  assert.match(taken[0], pattern);
}

describe('a vector stands for a value', () => {
  class Private {
    #x = 1;
    get x() {
      return this.#x;
    }
    get y() {
      return 2;
    }
  }
  class Babylon {
    _isDirty = true;
    _x = 1;
    _y = 2;
    get x() {
      return this._x;
    }
    get y() {
      return this._y;
    }
  }
  class Three {
    x = 1;
    y = 2;
  }
  Three.prototype.isVector2 = true;

  const vectors = {
    'with getters of private fields': new Private(),
    'as Babylon.js makes it': new Babylon(),
    'of a subclass': new (class extends Babylon {})(),
    'as three.js makes it': new Three(),
    'with a getter that is not enumerable': Object.defineProperty({ y: 2 }, 'x', { get: () => 1 }),
    'from another realm': runInNewContext('new (class { get x() { return 1 } y = 2 })()'),
  };

  for (const [kind, vector] of Object.entries(vectors)) {
    test(kind, () => {
      const world = makeWorld();
      const heard = hear(world, 'unit.moved');
      const [spawned, set] = [world.spawn({ Position: vector }), world.spawn()];
      world.set(set, 'Position', vector);
      world.setResource('Camera', vector);
      world.emit('unit.moved', vector);
      const values = [
        world.get(spawned, 'Position'),
        world.get(set, 'Position'),
        world.resource('Camera'),
        world.ask('path.cost', vector),
        ...heard,
      ];
      assert.deepEqual(values, Array(5).fill({ x: 1, y: 2 }));
    });
  }

  test('a field that it lacks keeps its value, and a wrong or misspelt one is refused', () => {
    const world = makeWorld();
    const write = (value) => world.setResource('Camera', value);
    const withX = (x) => Object.create(Object.defineProperty({}, 'x', { get: () => x }));
    write({ y: 5 });
    write(withX(1));
    assertFails(() => write(withX('far')), 'INVALID_VALUE', "'x'");
    assertFails(() => write(Object.assign(new Three(), { z: 3 })), 'INVALID_VALUE', "'z'");
    assertFails(() => write({ _x: 3 }), 'INVALID_VALUE', "'_x'");
    assert.deepEqual(world.resource('Camera'), { x: 1, y: 5 });
  });
});

describe('a handler that would finish later', () => {
  const generator = function* () {};
  for (const phase of ['raised', 'confirmed', 'apply', 'applied']) {
    test(`is refused as a generator in ${phase}`, () => {
      for (const fn of [generator, generator.bind(null), async function* () {}]) {
        const handle = () => makeWorld().handle('score.add', { [phase]: fn });
        assertFails(handle, 'INVALID_ARGUMENT', phase, 'generator');
      }
    });
  }

  const results = {
    'a promise': () => Promise.resolve(),
    'a promise of another realm': () => runInNewContext('Promise.resolve()'),
    'a generator': generator,
  };
  for (const [kind, make] of Object.entries(results)) {
    test(`is an error if it returns ${kind}, which undoes an input`, () => {
      const { errors, onError } = collectErrors();
      const world = makeWorld({ onError });
      world.handle('score.add', {
        apply() {
          world.setResource('Score', { total: world.resource('Score').total + 1 });
          return make();
        },
      });
      world.emit('score.add');
      assertError(errors[0]?.error, 'INVALID_ARGUMENT', 'cannot return');
      const game = new GenerativeSimulation(world);
      assertFails(() => game.preview('score.add'), 'INVALID_ARGUMENT', 'cannot return');
      assertFails(() => game.input('score.add'), 'INVALID_ARGUMENT', 'cannot return');
      assert.equal(world.resource('Score').total, 1);
    });
  }

  test('is not one that returns anything else', () => {
    const { errors, onError } = collectErrors();
    const world = makeWorld({ onError });
    for (const result of [null, false, 1, 'then', [], { then: 1 }])
      world.handle('score.add', { applied: () => result });
    assert.deepEqual([world.emit('score.add'), errors], [true, []]);
  });
});

describe("a system's class", () => {
  const query = { required: ['Position'] };
  class Named extends System {
    static count = 0;
    constructor(options) {
      super({ name: `system ${Named.count++}`, ...options });
    }
  }

  const withQuery = {
    'a field': class extends Named {
      query = query;
    },
    'a static field': class extends Named {
      static query = query;
    },
  };
  for (const [kind, Class] of Object.entries(withQuery)) {
    test(`may give its query as ${kind}`, () => {
      const added = [];
      const system = Object.assign(new Class(), { onEntityAdded: (e) => added.push(e) });
      const world = makeWorld({ systems: [system] });
      const unit = world.spawn({ Position: {} });
      world.spawn();
      assert.deepEqual([[...system.entities], added], [[unit], [unit]]);
    });
  }

  const loop = {
    onUpdate() {
      return [...this.entities];
    },
  };
  const slips = {
    priority: [{ priority: 1 }, /`priority`.*`stage`, `before` or `after`/],
    stage: [{ stage: 'last' }, /Pass `stage`/],
    before: [{ before: ['render'] }, /Pass `before`/],
    after: [{ after: ['input'] }, /Pass `after`/],
    runIf: [{ runIf: () => false }, /Pass `runIf`/],
    name: [{ name: 'movement' }, /Pass `name`/],
    enabled: [{ enabled: false }, /set `this.enabled`/],
    'world, with no value': [{ world: undefined }, /`world`.*Remove the field/],
    'entities, beside a query': [{ entities: [] }, /`entities`.*Remove the field/, { query }],
    'query, as a list': [{ query: ['Position'], ...loop }, /query: \{ required/],
    'query, with other keys': [{ query: { all: ['Position'] }, ...loop }, /query: \{ required/],
    'an entity hook, with no query': [{ onEntityAdded() {} }, /query: \{ required/],
    'update, for onUpdate': [{ update() {} }, /`onUpdate`/],
    'a generator onUpdate': [{ *onUpdate() {} }, /onUpdate is a generator/],
    'a generator onInitialize': [{ *onInitialize() {} }, /onInitialize is a generator/],
    'an async onUpdate': [{ async onUpdate() {} }, /onUpdate is async/],
    'an async runIf': [{}, /runIf is async/, { runIf: async () => false }],
  };
  for (const [slip, [fields, advice, options]] of Object.entries(slips)) {
    test(`gets one warning for ${slip}`, () => {
      const make = () =>
        Object.defineProperties(new Named(options), Object.getOwnPropertyDescriptors(fields));
      const world = makeWorld({ systems: [make(), make()], onError: assert.ifError });
      world.tick();
      world.tick();
      assertWarnedOnce(advice);
    });
  }

  test('gets a warning for a method runIf, and for a getter query', () => {
    class Gated extends Named {
      runIf() {}
    }
    class Lazy extends Named {
      get query() {
        return query;
      }
      onUpdate = loop.onUpdate;
    }
    makeWorld({ systems: [new Gated()] });
    assertWarnedOnce(/Pass `runIf`/);
    makeWorld({ systems: [new Lazy()] }).tick();
    assertWarnedOnce(/query: \{ required/);
  });

  test('is shown the constructor that it lacks', () => {
    class Movement extends System {
      name = 'movement';
    }
    assertFails(() => new Movement(), 'INVALID_ARGUMENT', 'super({ name');
  });

  test('may use those names for its own ends', () => {
    class Search extends Named {
      query = { text: 'orc' };
      stage = 3;
      before = [];
      after = null;
      entities = new Map();
      async onInitialize() {
        this.listen('unit.moved', () => this.update());
      }
      update() {
        this.stage++;
      }
    }
    class Keeper extends Named {
      query;
      onInitialize() {
        this.query = this.world.query(query);
      }
    }
    const [search, keeper] = [new Search(), new Keeper()];
    const world = makeWorld({ systems: [search, keeper] });
    world.emit('unit.moved', { x: 0, y: 0 });
    world.spawn({ Position: {} });
    assert.deepEqual([search.stage, keeper.query.size], [4, 1]);
  });

  test('added twice is INVALID_SCHEDULE, as two of one name are', () => {
    const system = new Named();
    const world = makeWorld({ systems: [system] });
    assertFails(() => world.addSystem(system), 'INVALID_SCHEDULE', system.name);
    assertFails(() => world.addSystem(new Named({ name: system.name })), 'INVALID_SCHEDULE');
  });
});

describe('a change to a generative world', () => {
  const score = (world) => world.setResource('Score', { total: world.resource('Score').total + 1 });
  const changes = { write: score, spawn: (world) => world.spawn() };

  for (const [kind, change] of Object.entries(changes)) {
    test(`gets one warning if it is an outside listener's ${kind}`, () => {
      const world = makeWorld();
      world.listen('score.add', () => change(world));
      const game = new GenerativeSimulation(world);
      game.input('score.add');
      game.input('score.add');
      assertWarnedOnce(/`world.handle`\) or a system/);
    });
  }

  test('gets none from a handler or a system, or between inputs, while outside code only reads', () => {
    const system = new System({ name: 'score' });
    const world = makeWorld({ systems: [system] });
    const shown = [];
    system.listen('score.add', () => score(world));
    world.handle('score.add', { apply: () => score(world) });
    world.listen('score.add', () => shown.push(world.resource('Score').total));
    const game = new GenerativeSimulation(world);
    game.input('score.add');
    score(world);
    game.input('score.add');
    assert.deepEqual(shown, [2, 5]);
  });
});

describe('a call', () => {
  const at = { x: 1, y: 2 };
  class Hud {}
  const slips = {
    'world.emit with arguments': [(world) => world.emit('hit', 1, 2, 3), /one payload/],
    'emit with arguments': [(_, bus) => bus.emit('unit.moved', at, 2), /one payload/],
    'emitImmediate with arguments': [(_, bus) => bus.emitImmediate('hit', 1, 0), /one payload/],
    'send with arguments': [(world) => world.writer('unit.moved').send(at, at), /one payload/],
    'on with a context': [(_, bus) => bus.on('hit', () => {}, new Hud()), /bind/],
    'once with a context': [(_, bus) => bus.once('hit', () => {}, new Hud()), /bind/],
    'on with a bare signal': [
      (_, bus) => bus.on('hit', () => {}, new AbortController().signal),
      /\{ signal \}/,
    ],
    'on with a generator': [(_, bus) => bus.on('hit', function* () {}), /Remove the \*/],
    'a promise from applied': [
      (world) => [
        world.handle('score.add', { applied: () => Promise.resolve() }),
        world.emit('score.add'),
      ],
      /promise/,
    ],
    'off with an undefined listener': [(_, bus) => bus.off('hit', undefined), /off/],
    'tick with a time': [(world) => world.tick(16), /advance\(seconds\)/],
    'chunks with a generator': [(world) => world.query().chunks(function* () {}), /Remove the \*/],
    'chunks with an async function': [(world) => world.query().chunks(async () => {}), /is async/],
  };

  for (const [slip, [call, advice]] of Object.entries(slips)) {
    test(`of ${slip} gets one warning in each world`, () => {
      for (const world of [makeWorld(), makeWorld()]) {
        call(world, world.getEventBus());
        call(world, world.getEventBus());
        assertWarnedOnce(advice);
      }
    });
  }

  test('that is warned of still has its effect', () => {
    const world = makeWorld();
    const heard = [];
    world.listen('hit', (...all) => heard.push(all), new Hud());
    world.emit('hit', 1, 2);
    world.tick(16);
    assert.deepEqual([heard, world.tickCount, warnings.splice(0).length], [[[1]], 1, 3]);
  });

  test('with a context that has fields is refused, with the way to bind it', () => {
    const world = makeWorld();
    for (const context of [{ score: 0 }, Object.assign(new Hud(), { score: 0 })]) {
      assertFails(() => world.listen('hit', () => {}, context), 'INVALID_ARGUMENT', 'bind');
    }
  });

  test('that is right gets no warning', () => {
    const world = makeWorld();
    const [bus, writer] = [world.getEventBus(), world.writer('unit.moved')];
    const heard = hear(world, 'unit.moved');
    const listener = async () => {};
    for (const options of [undefined, {}, Object.create(null), new AbortController()])
      bus.on('unit.moved', listener, options);
    bus.off('unit.moved', listener);
    bus.emit('unit.moved', at, undefined);
    [at, at].forEach(writer.send, writer);
    assert.equal(heard.length, 3);
  });
});

describe('a value from another realm', () => {
  const foreign = (bytes) => runInNewContext('Uint8Array.from(bytes)', { bytes });
  const forms = { Uint8Array: foreign, ArrayBuffer: (bytes) => foreign(bytes).buffer };

  for (const [form, convert] of Object.entries(forms)) {
    test(`loads as a snapshot, a log and a recording, in its ${form}`, () => {
      const [world, copy] = [makeWorld(), makeWorld()];
      world.spawn({ Position: { x: 1 } });
      const recorder = record(world);
      world.tick();
      assert.equal(new Playback(makeWorld(), convert(recorder.finish())).verify(), undefined);
      copy.restore(convert(world.snapshot()));
      assert.equal(copy.hash(), world.hash());

      const game = new GenerativeSimulation(world);
      const view = new RegenerativeSimulation(copy, convert(world.snapshot()));
      view.replay(convert(game.tick().log));
      assert.equal(copy.hash(), world.hash());
    });
  }

  test('is compared by emitChanged, and sent as a column', () => {
    const world = makeWorld();
    const send = () => world.getEventBus().emitChanged('hud', runInNewContext('({ hp: [1] })'));
    assert.deepEqual([send(), send()], [true, false]);
    const heard = hear(world, 'unit.moved');
    world.writer('unit.moved').sendColumns(runInNewContext('({ x: Float32Array.of(1), y: [2] })'));
    assert.deepEqual(heard, [{ x: 1, y: 2 }]);
  });
});
