import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { createWorld, defineSchema, System } from 'tickwire';
import {
  diffStates,
  GenerativeSimulation,
  readMetadata,
  RegenerativeSimulation,
} from 'tickwire/sim';
import { assertError, assertFails } from '../support/assert-error.js';
import { reseal } from '../support/files.js';
import { cli } from '../support/modules.js';
import { scratchFolder } from '../support/scratch.js';
import { fixture } from '../support/suites.js';

const worldWith = (definition, options) =>
  createWorld({ schema: defineSchema(definition), ...options });

const formatOne = Buffer.from(
  JSON.parse(readFileSync(fixture('format-1.json'))).snapshot,
  'base64',
);

describe('with no migration', () => {
  const extremes = {
    i8: [-128, 127],
    u8: [0, 255],
    i16: [-32768, 32767],
    u16: [0, 65535],
    i32: [-(2 ** 31), 2 ** 31 - 1],
    u32: [0, 2 ** 32 - 1],
    f32: [Math.fround(0.1), -Infinity],
    f64: [0.1, 1e300],
    entity: [0, 1],
  };
  const wider = {
    i8: 'i16 i32 f32 f64',
    u8: 'i16 i32 u16 u32 f32 f64',
    i16: 'i32 f32 f64',
    u16: 'i32 u32 f32 f64',
    i32: 'f64',
    u32: 'f64',
    f32: 'f64',
  };

  test('a number loads into just those types that hold all its values', () => {
    const worldOf = (kind) => {
      const spec = { one: kind, pair: `${kind}[2]`, list: [{ n: `${kind}?` }] };
      return worldWith({ components: { N: spec }, resources: { R: spec } }, { memory: 2 ** 22 });
    };
    for (const [from, pair] of Object.entries(extremes)) {
      const value = { one: pair[0], pair, list: [{ n: pair[1] }, {}] };
      const old = worldOf(from);
      const entity = old.spawn({ N: value });
      old.setResource('R', value);
      for (const to of Object.keys(extremes)) {
        const world = worldOf(to);
        const restore = () => world.restore(old.snapshot());
        if (to === from || wider[from]?.split(' ').includes(to)) {
          restore();
          assert.deepEqual([world.get(entity, 'N'), world.resource('R')], [value, value]);
        } else {
          assertFails(restore, 'SCHEMA_MISMATCH', "'N.one'", 'migration');
        }
      }
    }
  });

  const before = {
    components: {
      Unit: { hp: 'i32', xp: 'f32', note: 'string', mood: ['calm', 'sad', 'wild'] },
      Gone: { n: 'u8' },
      Changed: { n: 'string' },
    },
    resources: { Weather: { rain: 'u8[]' } },
  };
  const after = {
    components: { Unit: { hp: 'i32', mood: ['calm', 'wild'] }, Changed: { n: 'u8' } },
  };

  test('what the schema has lost may be in the snapshot if it is unused', () => {
    const old = worldWith(before);
    const unit = old.spawn({ Unit: { hp: 4, mood: 'wild' } });
    const world = worldWith(after);
    world.restore(old.snapshot());
    assert.deepEqual(
      [world.get(unit, 'Unit'), world.hash()],
      [{ hp: 4, mood: 'wild' }, old.hash()],
    );
  });

  const uses = {
    'Unit.xp': (old) => old.spawn({ Unit: { xp: 1 } }),
    'Unit.note': (old) => old.spawn({ Unit: { note: '\0' } }),
    'Unit.mood.sad': (old) => old.spawn({ Unit: { mood: 'sad' } }),
    Gone: (old) => old.spawn({ Gone: {} }),
    'Changed.n': (old) => old.spawn({ Changed: {} }),
    Weather: (old) => old.setResource('Weather', { rain: [0] }),
  };
  for (const [name, use] of Object.entries(uses)) {
    test(`one use of ${name} is refused by that name`, () => {
      const old = worldWith(before);
      old.spawn({ Unit: {} });
      use(old);
      assertFails(() => worldWith(after).restore(old.snapshot()), 'SCHEMA_MISMATCH', `'${name}'`);
    });
  }

  test('a simulation may start from such a snapshot, unless it is to follow logs', () => {
    const old = worldWith({ components: { Unit: { hp: 'i8' } } });
    const unit = old.spawn({ Unit: { hp: -1 } });
    const world = worldWith(after);
    assertFails(() => new RegenerativeSimulation(world, old.snapshot()), 'SCHEMA_MISMATCH', 'hp');
    new GenerativeSimulation(world, old.snapshot());
    assert.equal(world.getField(unit, 'Unit', 'hp'), -1);
  });
});

describe('a migration', () => {
  const before = {
    events: { 'bomb.set': { power: 'i8' }, 'bell.rung': {}, 'turn.begun': { turn: 'u8' } },
    components: {
      Health: { hp: 'i32', tags: 'string[]' },
      Pos: { x: 'f32' },
      Gone: { n: 'string' },
    },
    resources: { Score: { total: 'u8' }, Junk: { n: 'u8' } },
  };
  const after = {
    events: { 'bomb.set': { blast: 'string' }, 'round.begun': { turn: 'u16' } },
    components: {
      Health: { now: 'f64', max: 'i32', label: 'string', $defaults: { max: 10 } },
      Position: { x: 'f32' },
    },
    resources: { Tally: { points: 'u32' } },
  };
  const migrate = {
    Health: ({ hp, tags }) => ({ now: hp, label: tags.join() }),
    Pos: 'Position',
    Gone: null,
    Score: 'Tally',
    Tally: ({ total }) => ({ points: total * 100 }),
    Junk: null,
    'bomb.set': ({ power }) => ({ blast: '!'.repeat(power) }),
    'bell.rung': null,
    'turn.begun': 'round.begun',
  };

  function play(systems) {
    const old = worldWith(before, { seed: 5, systems });
    old.despawn(old.spawn());
    const units = Array.from({ length: 300 }, (_, i) =>
      old.spawn({
        Health: { hp: i, tags: ['a', `${i}`] },
        Pos: { x: i },
        ...(i % 3 === 0 && { Gone: { n: 'x' } }),
      }),
    );
    old.setResource('Score', { total: 2 });
    old.setResource('Junk', { n: 1 });
    old.tick();
    const bus = old.getEventBus();
    bus.post('bell.rung');
    bus.post('bomb.set', { power: 3 }, { delay: 1 });
    bus.emitChanged('turn.begun', { turn: 7 });
    return { old, units, save: old.snapshot() };
  }

  test('converts, renames and drops, and keeps handles, the tick, rolls and posts', () => {
    const { old, units, save } = play();
    const world = worldWith(after);
    world.restore(save, { migrate });
    units.forEach((unit, i) => {
      assert.deepEqual(world.get(unit, 'Health'), { now: i, max: 10, label: `a,${i}` });
      assert.deepEqual(world.get(unit, 'Position'), { x: i });
    });
    assert.deepEqual(world.resource('Tally'), { points: 200 });
    const future = (each) => [each.tickCount, each.spawn(), each.random.float()];
    assert.deepEqual(future(world), future(old));

    const heard = [];
    world.listen('round.begun', (event) => heard.push(event), { latest: true });
    world.listen('bomb.set', (event) => heard.push(world.tickCount, event));
    world.tick();
    world.tick();
    assert.deepEqual(heard, [{ turn: 7 }, 3, { blast: '!!!' }]);

    const copy = worldWith(after);
    copy.restore(world.snapshot());
    assert.deepEqual(copy.snapshot(), world.snapshot());
  });

  test("reaches a system's unread events", () => {
    class Fuses extends System {
      onInitialize() {
        this.bombs = this.reader('bomb.set');
      }
    }
    const { old } = play([new Fuses({ name: 'fuses' })]);
    old.emit('bomb.set', { power: 2 });
    const fuses = new Fuses({ name: 'fuses' });
    worldWith(after, { systems: [fuses] }).restore(old.snapshot(), { migrate });
    assert.deepEqual([...fuses.bombs.read()], [{ blast: '!!' }]);
  });

  test('keeps the order of the subscriptions that hooks have made', () => {
    const heard = [];
    class Bells extends System {
      onEntityAdded(entity) {
        this.eventBus.on('bell.rung', () => heard.push(entity));
      }
    }
    const create = (Unit) =>
      worldWith(
        { events: { 'bell.rung': {} }, components: { Unit, Tag: {} } },
        { systems: [new Bells({ name: 'bells', query: { required: ['Unit'] } })] },
      );
    const old = create({ a: 'u8' });
    const units = [{ Tag: {} }, {}, { Tag: {} }].map((more) => old.spawn({ Unit: {}, ...more }));
    const world = create({ b: 'u8' });
    world.restore(old.snapshot(), { migrate: { Unit: ({ a }) => ({ b: a }), Tag: null } });
    world.emit('bell.rung');
    assert.deepEqual(heard, units);
  });

  test('works on a snapshot of format 1', () => {
    const world = worldWith({ components: { Hero: { line: 'string' } } });
    world.restore(formatOne, {
      migrate: {
        Unit: 'Hero',
        Hero: ({ name, path }) => ({ line: `${name} ${JSON.stringify(path)}` }),
        Burning: null,
        Clock: null,
        'turn.changed': null,
      },
    });
    assert.deepEqual(world.get(1, 'Hero'), { line: 'Ann [{"x":1,"seen":true}]' });
  });

  test('from inside the world takes effect as the outermost call ends', () => {
    const { save, units } = play();
    const world = worldWith(after, { onError: assert.ifError });
    let aliveMeanwhile;
    world.listen('load', () => {
      world.restore(save, { migrate });
      aliveMeanwhile = world.isAlive(units[5]);
    });
    world.emit('load');
    assert.deepEqual([aliveMeanwhile, world.getField(units[5], 'Health', 'label')], [false, 'a,5']);
  });

  const boom = new Error('boom');
  const raise = () => {
    throw boom;
  };
  const faults = {
    throws: [
      { Health: (old) => (old.hp < 200 ? {} : raise()) },
      'CALLBACK_FAILED',
      "'Health'",
      'boom',
    ],
    'returns nothing': [{ 'bomb.set': () => {} }, 'CALLBACK_FAILED', "'bomb.set'", 'an object'],
    'returns a promise': [{ Health: async () => ({}) }, 'CALLBACK_FAILED', "'Health'", 'promise'],
    'returns an old field': [{ Health: (old) => old }, 'CALLBACK_FAILED', "no field 'hp'"],
    'returns a wrong value': [{ Tally: () => ({ points: -1 }) }, 'CALLBACK_FAILED', "'points'"],
    'returns half a payload': [{ 'bomb.set': () => ({}) }, 'CALLBACK_FAILED', "'blast'"],
    'fills the memory': [
      { Health: () => ({ label: 'x'.repeat(2 ** 23) }) },
      'CALLBACK_FAILED',
      'memory',
    ],
    'is a number': [{ Gone: 0 }, 'INVALID_ARGUMENT', "'Gone'"],
    'names no type': [{ Pos: 'Positon' }, 'UNKNOWN_NAME', "Did you mean 'Position'"],
    'names another kind': [{ Pos: 'Tally' }, 'SCHEMA_MISMATCH', "'Pos'"],
    'joins two components': [
      { Gone: 'Position' },
      'SCHEMA_MISMATCH',
      "'Gone'",
      'another component',
    ],
    'joins two resources': [{ Junk: 'Tally' }, 'SCHEMA_MISMATCH', "'Junk'", 'another resource'],
    'is missing': [{ 'bell.rung': undefined }, 'SCHEMA_MISMATCH', "'bell.rung'"],
  };
  for (const [fault, [change, ...error]] of Object.entries(faults)) {
    test(`that ${fault} is named, and nothing changes`, () => {
      const world = worldWith(after, { memory: 2 ** 22 });
      world.spawn({ Health: { label: 'kept' } });
      const [state, heard] = [world.snapshot(), []];
      world.listen('*', (event) => heard.push(event));
      assertFails(
        () => world.restore(play().save, { migrate: { ...migrate, ...change } }),
        ...error,
      );
      assert.deepEqual([world.snapshot(), heard], [state, []]);
    });
  }

  test('cannot use the world, and its error is the cause', () => {
    const world = worldWith(after);
    const saved = world.checkpoint();
    for (const Health of [() => world.spawn(), () => world.rewind(saved), () => world.dispose()]) {
      assert.throws(
        () => world.restore(play().save, { migrate: { ...migrate, Health } }),
        ({ cause }) => (assertError(cause, 'REENTRANT_CALL'), true),
      );
    }
    assert.equal(world.spawn(), 1);
  });
});

describe('metadata', () => {
  const game = {
    events: { a: {}, b: { $extends: 'a' }, c: { $extends: 'b' } },
    components: { Unit: { hp: 'i32' } },
  };

  test('is read with no world, and is no part of the state', () => {
    const world = worldWith(game);
    world.spawn({ Unit: { hp: 1 } });
    const plain = world.snapshot();
    for (const metadata of [{ slot: 'Château', at: [1, 2] }, '', 0, null]) {
      const save = world.snapshot({ metadata });
      assert.deepEqual([readMetadata(save), diffStates(save, plain)], [metadata, []]);
      world.restore(save);
      assert.deepEqual(world.snapshot(), plain);
    }
    assert.deepEqual([readMetadata(plain), readMetadata(formatOne)], [undefined, undefined]);
  });

  test('must be JSON', () => {
    for (const metadata of [1n, () => {}]) {
      assertFails(() => createWorld().snapshot({ metadata }), 'INVALID_ARGUMENT', 'metadata');
    }
  });

  test('and bases have no place in a file of format 1', () => {
    const world = worldWith(game);
    const withMetadata = world.snapshot({ metadata: 1 });
    world.getEventBus().post('b');
    for (const save of [withMetadata, world.snapshot()]) {
      const bytes = reseal(save.with(4, 1));
      assertFails(() => world.restore(bytes), 'CORRUPT_FILE');
      assertFails(() => readMetadata(bytes), 'CORRUPT_FILE');
    }
  });

  test('and the bases of subtypes are shown by tickwire inspect', (t) => {
    const world = worldWith(game);
    world.getEventBus().post('c');
    const cwd = scratchFolder(t, { save: world.snapshot({ metadata: { version: 3 } }) });
    const inspect = (...more) =>
      execFileSync(process.execPath, [cli, 'inspect', 'save', ...more], { cwd, encoding: 'utf8' });
    assert.deepEqual(inspect().trimEnd().split('\n').slice(-4), [
      'subtypes',
      '  c extends b extends a',
      'metadata',
      '  { version: 3 }',
    ]);
    const { metadata, bases } = JSON.parse(inspect('--json'));
    assert.deepEqual([metadata, bases], [{ version: 3 }, { c: ['b', 'a'] }]);
  });
});
