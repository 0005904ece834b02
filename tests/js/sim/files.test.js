import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { createWorld, defineSchema } from 'tickwire';
import { diffStates, GenerativeSimulation, readLog } from 'tickwire/sim';
import { assertFails } from '../support/assert-error.js';
import { fieldTypes } from '../support/field-types.js';
import { createGame, forge, saveGame, u32, u64 } from '../support/files.js';
import { scratchFolder } from '../support/scratch.js';
import { typeErrors } from '../support/type-errors.js';

const worldWith = (fields) =>
  createWorld({
    schema: defineSchema({
      requests: { 'value.send': fields },
      components: { Held: fields },
      resources: { Shared: fields },
    }),
  });

for (const [description, type, zero, values] of fieldTypes) {
  const forms = [
    [description, { value: type }, values],
    [`optional ${description}`, { 'value?': type }, [zero, ...values, undefined]],
  ];
  for (const [title, field, samples] of forms) {
    test(`${title} reads from files as the world gives it`, () => {
      const world = worldWith({ before: 'u8', ...field, after: 'u8' });
      const entity = world.spawn({ Held: {} });
      const simulation = new GenerativeSimulation(world);
      let heard;
      world.listen('value.send', (payload) => (heard = payload));
      for (const value of samples) {
        const [before, a] = [world.snapshot(), world.getField(entity, 'Held', 'value')];
        world.set(entity, 'Held', { value });
        world.setResource('Shared', { value });
        const { log } = simulation.input('value.send', { before: 1, value, after: 2 });

        assert.deepEqual(readLog(log).events[0].data, heard);
        assert.deepEqual(diffStates(before, world.snapshot()), [
          { entity, component: 'Held', field: 'value', a, b: value },
          { component: 'Shared', field: 'value', a, b: value },
        ]);
      }
    });

    test(`a gained ${title} differs only when the hashes do`, () => {
      const old = worldWith({ inner: { kept: 'u8' } });
      const entity = old.spawn({ Held: { inner: { kept: 1 } } });
      const grown = worldWith({ ...field, inner: { ...field, kept: 'u8' } });
      grown.restore(old.snapshot());
      assert.equal(grown.hash(), old.hash());
      assert.deepEqual(diffStates(old.snapshot(), grown.snapshot()), []);

      for (const value of samples) {
        grown.set(entity, 'Held', { value, inner: { value, kept: 1 } });
        const fields = diffStates(old.snapshot(), grown.snapshot()).map(({ field }) => field);
        assert.deepEqual(fields, grown.hash() === old.hash() ? [] : ['inner', 'value']);
      }
    });
  }
}

test('readLog gives the tree of causes, with edits and preventions', () => {
  const hit = (id, original, rest) => {
    const plain = { prevented: false, reason: undefined, children: [] };
    return { id, type: 'unit.hit', data: original, original, ...plain, ...rest };
  };
  const fire = { entityId: 1, amount: 3, kind: 'fire' };
  assert.deepEqual(readLog(saveGame().log).events.at(-1), {
    id: 1,
    type: 'unit.attack',
    data: { entityId: 1 },
    original: { entityId: 1 },
    prevented: false,
    reason: undefined,
    children: [
      hit(2, fire, { data: { ...fire, amount: 2 } }),
      hit(3, { entityId: 1, amount: 1, kind: 'ice' }, { prevented: true, reason: 'immune' }),
    ],
  });
});

test('files are read from an ArrayBuffer or an unaligned view, and from nothing else', () => {
  const { log, snapshot } = saveGame();
  const unaligned = (bytes) => Uint8Array.of(0, ...bytes, 0).subarray(1, -1);
  assert.deepEqual(readLog(log.buffer), readLog(log));
  assert.deepEqual(readLog(unaligned(log)), readLog(log));
  assert.deepEqual(diffStates(snapshot.buffer, unaligned(snapshot)), []);
  assertFails(() => readLog({ log }), 'INVALID_ARGUMENT', 'A log');
  assertFails(() => diffStates(snapshot), 'INVALID_ARGUMENT', 'A snapshot');
});

test('diffStates names the tick count, and entities and components that one side lacks', () => {
  const world = createGame({ step: 0.5 });
  const [kept, gone] = [world.spawn({ Burning: {} }), world.spawn({ Burning: {} })];
  const before = world.snapshot();
  const born = world.spawn();
  world.despawn(gone);
  world.remove(kept, 'Burning');
  world.set(kept, 'Unit', { hp: 4 });
  world.tick();
  assert.deepEqual(diffStates(before, world.snapshot()), [
    { field: 'tickCount', a: 0, b: 1 },
    { entity: kept, component: 'Burning', a: {}, b: undefined },
    { entity: kept, component: 'Unit', a: undefined, b: world.get(kept, 'Unit') },
    { entity: gone, a: { Burning: {} }, b: undefined },
    { entity: born, a: undefined, b: {} },
    { component: 'Clock', field: 'time', a: 0, b: 0.5 },
  ]);
});

test('diffStates pairs posts by id, when asked for them', () => {
  const world = createWorld({ schema: defineSchema({ events: { 'bomb.set': { at: 'f32[]' } } }) });
  const bus = world.getEventBus();
  const post = (...at) => bus.post('bomb.set', { at }, { delay: 3 });
  const bomb = (...at) => ({ type: 'bomb.set', delay: 3, data: { at } });
  const cancelled = post(1);
  post(0.5, 7);
  const fork = world.snapshot();
  const changed = post(2, 0);
  const before = world.snapshot();
  world.restore(fork);
  bus.cancel(cancelled);
  post(2, -0);
  const added = post();
  assert.deepEqual(diffStates(before, world.snapshot(), { posts: true }), [
    { post: cancelled, a: bomb(1), b: undefined },
    { post: changed, a: bomb(2, 0), b: bomb(2, -0) },
    { post: added, a: undefined, b: bomb() },
  ]);
});

test('diffStates leaves out what the hash does: order, free handles, posts and random state', () => {
  const world = createGame();
  const [first] = [world.spawn({ Burning: {} }), world.spawn({ Burning: {} })];
  const [before, hash] = [world.snapshot(), world.hash()];
  world.remove(first, 'Burning');
  world.set(first, 'Burning', {});
  world.despawn(world.spawn());
  world.getEventBus().post('turn.changed', { turn: 1 });
  world.random.float();
  assert.equal(world.hash(), hash);
  assert.deepEqual(diffStates(before, world.snapshot()), []);
  assert.deepEqual(diffStates(before, world.snapshot({ random: false })), []);
});

test('diffStates takes NaN to equal NaN', () => {
  const world = worldWith({ x: 'f32' });
  const entity = world.spawn({ Held: {} });
  const before = world.snapshot();
  world.query({ required: ['Held'] }).chunks(({ Held }) => Held.x.fill(NaN));
  assert.deepEqual(diffStates(world.snapshot(), world.snapshot()), []);
  assert.deepEqual(diffStates(before, world.snapshot()), [
    { entity, component: 'Held', field: 'x', a: 0, b: NaN },
  ]);
});

test('a field named __proto__ in a file is data', () => {
  const milestones = [u64(0), u64(0), u64(5), u64(0)];
  const types = [1, 'a.b', 15, 1, '__proto__', 0, 12, 1, 'polluted', 0, 0];
  const [{ data }] = readLog(forge('TWLG', [...milestones, 0, 0, 1, 1, 3, 4, 5, 6], types)).events;
  assert.deepEqual(Object.entries(data), [['__proto__', { polluted: true }]]);
  assert.equal(data.polluted, undefined);
});

test('a component named __proto__ in a file is data', () => {
  const body = [u32(0), u64(0), 0, [1, 0, 0], [1, 1, 0, 1], u32(1), [0, 0, 0]];
  const forged = forge('TWSN', body, [1, '__proto__', 13, 0]);
  const [{ a }] = diffStates(forged, createWorld().snapshot());
  assert.deepEqual(Object.entries(a), [['__proto__', {}]]);
});

test('an absent field is not taken for what every object inherits', () => {
  const world = worldWith({ constructor: 'u8?' });
  const before = world.snapshot();
  world.setResource('Shared', { constructor: 1 });
  assert.deepEqual(diffStates(before, world.snapshot()), [
    { component: 'Shared', field: 'constructor', a: undefined, b: 1 },
  ]);
});

test("given a schema, readLog's `type` narrows `data`", (t) => {
  const folder = scratchFolder(t, {
    'main.ts': `
      import { defineSchema } from 'tickwire';
      import { readLog } from 'tickwire/sim';
      const schema = defineSchema({ events: { 'a.hit': { amount: 'i32' }, 'a.said': { text: 'string' } } });
      declare const log: Uint8Array;
      for (const event of readLog<typeof schema>(log).events[0].children) {
        if (event.type === 'a.hit') event.data.amount.toFixed(event.original.amount);
        // @ts-expect-error: that is a field of another event
        if (event.type === 'a.said') event.data.amount;
        // @ts-expect-error: no such name
        if (event.type === 'a.hot') break;
      }
      readLog(log).events.filter((event) => event.type === 'any.name');`,
  });
  assert.equal(typeErrors(join(folder, 'main.ts')), '');
});
