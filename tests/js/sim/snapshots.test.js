import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineSchema } from 'tickwire';
import { assertFails } from '../support/assert-error.js';
import { hear } from '../support/collect.js';
import { addSystem, hp, schema } from '../support/skirmish.js';
import { describeCores } from '../support/suites.js';

const spawnUnits = (world, ...hps) => hps.map((hp) => world.spawn({ Health: { hp } }));

await describeCores((createWorld) => {
  function copyOf(world, options) {
    const copy = createWorld({ schema, ...options });
    copy.restore(world.snapshot());
    return copy;
  }

  test('a snapshot holds entities, their order, free handles, resources, ticks and randomness', () => {
    const world = createWorld({ schema, seed: 7 });
    const units = spawnUnits(world, 1, 2, 3, 4, 5);
    world.set(units[2], 'Name', { text: 'Åsa\0', tags: ['a', ''] });
    world.despawn(units[0]);
    world.despawn(units[3]);
    world.setResource('Score', { total: 3 });
    world.random.float();
    world.tick();
    const copy = copyOf(world);
    assert.deepEqual([copy.snapshot(), copy.hash()], [world.snapshot(), world.hash()]);

    const future = (each) => [
      spawnUnits(each, 6, 7, 8),
      [...each.query({ required: ['Health'] })].map((unit) => [unit, hp(each, unit)]),
      each.get(units[2], 'Name'),
      [each.resource('Score'), each.tickCount, each.random.float()],
    ];
    assert.deepEqual(future(copy), future(world));
  });

  test("without the random state, a restore leaves the world's own", () => {
    const [a, b, twin] = [1, 2, 2].map((seed) => createWorld({ schema, seed }));
    assert.deepEqual(a.snapshot({ random: false }), b.snapshot({ random: false }));
    b.restore(a.snapshot({ random: false }));
    assert.equal(b.random.float(), twin.random.float());
  });

  test('posts keep their order and delay, and replace those of the world', () => {
    const world = createWorld({ schema });
    const bus = world.getEventBus();
    [2, 0, 2, 1].forEach((delay, score) => bus.post('score.changed', { score }, { delay }));
    bus.post('ui.toast', 'undeclared', { delay: 1 });
    world.tick();
    const saved = world.snapshot();
    bus.post('score.changed', { score: 99 });
    world.restore(saved);
    const heard = [];
    world.listen('*', ({ data }) => heard.push([world.tickCount, data.score]));
    for (let i = 0; i < 3; i++) world.tick();
    assert.deepEqual(heard, [
      [2, 3],
      [3, 0],
      [3, 2],
    ]);
  });

  test('latest payloads come back, and refresh the listeners that asked for them', () => {
    const world = createWorld({ schema });
    const bus = world.getEventBus();
    const [entityId] = spawnUnits(world, 1);
    const report = (amount) => {
      bus.emitChanged('score.changed', { score: amount });
      bus.emitChanged('unit.damaged', { entityId, amount }, { perEntity: true });
    };
    report(1);
    const saved = world.snapshot();
    report(2);
    bus.emitChanged('turn.play', {});
    const trace = [];
    bus.on('score.changed', ({ score }) => trace.push(score), { latest: true });
    bus.onForEntity('unit.damaged', entityId, ({ amount }) => trace.push(-amount), {
      latest: true,
    });
    bus.on('score.changed', () => trace.push('plain'));
    bus.on('world.restored', () => trace.push('restored'));

    world.restore(saved);
    report(1);
    assert.deepEqual(trace, [2, -2, 1, -1, 'restored']);
    assert.deepEqual(
      [bus.latest('score.changed'), bus.latest('turn.play')],
      [{ score: 1 }, undefined],
    );
  });

  test("systems' unread events come back, and those of absent systems are ignored", () => {
    const withReaders = () => {
      const world = createWorld({ schema });
      const rules = addSystem(world);
      const modes = ['cursor', 'lastTick'];
      return [world, ...modes.map((mode) => rules.reader('score.changed', { mode }))];
    };
    const [world] = withReaders();
    for (const score of [1, 2, 3]) {
      world.tick();
      world.emit('score.changed', { score });
    }
    const [copy, cursor, lastTick] = withReaders();
    copy.emit('score.changed', { score: 99 });
    copy.restore(world.snapshot());
    assert.deepEqual([cursor.read(), cursor.missed], [[{ score: 2 }, { score: 3 }], 1]);
    assert.deepEqual(lastTick.read(), [{ score: 2 }]);
    assert.equal(copyOf(world).hash(), world.hash());
  });

  test('outside listeners, readers, queries and undeclared events leave no trace', () => {
    const run = (observed) => {
      const world = createWorld({ schema });
      if (observed) {
        hear(world, '*');
        world.reader(['score.changed', 'entity.spawned'], { lossless: true });
        world.query({ required: ['Name'] });
        world.getEventBus().emitChanged('ui.toast', 'Hello');
        world.getEventBus().post('ui.toast', 'Later', { delay: 5 });
      }
      spawnUnits(world, 1);
      world.emit('score.changed', { score: 1 });
      world.tick();
      return world.snapshot();
    };
    assert.deepEqual(run(true), run(false));
  });

  test('the hash follows entities, components, resources and ticks, and nothing else', () => {
    const world = createWorld({ schema });
    const [a, b] = spawnUnits(world, 1, 2);
    const changes = [
      () => {},
      () => world.set(a, 'Health', { hp: 2 }),
      () => world.set(b, 'Health', { hp: 1 }),
      () => world.set(a, 'Frozen'),
      () => world.set(a, 'Name', { tags: ['ab'] }),
      () => world.set(a, 'Name', { tags: ['a', 'b'] }),
      () => world.setResource('Score', { total: 1 }),
      () => world.spawn(),
      () => world.tick(),
    ];
    const hashes = changes.map((change) => (change(), world.hash()));
    assert.equal(new Set(hashes).size, changes.length);
    assert.match(world.hash(), /^[\da-f]{16}$/);

    world.random.float();
    world.getEventBus().post('turn.play', {});
    world.getEventBus().emitChanged('score.changed', { score: 1 });
    assert.equal(world.hash(), hashes.at(-1));
  });

  test('entity hooks hear the difference, and their writes and emits are dropped', () => {
    const world = createWorld({ schema });
    const [, killed] = spawnUnits(world, 1, 2);
    const saved = world.snapshot();
    const [born] = spawnUnits(world, 3);
    world.despawn(killed);
    const trace = [];
    const hook = (sign) => (unit) => {
      trace.push(sign * unit);
      world.setResource('Score', { total: world.random.int(1, 9) });
      world.emit('turn.play');
      world.getEventBus().post('turn.play', {});
    };
    addSystem(world, { onEntityAdded: hook(1), onEntityRemoved: hook(-1) });
    trace.length = 0;
    world.listen('*', ({ type }) => trace.push(type));

    world.restore(saved);
    assert.deepEqual(trace, [-born, killed, 'world.restored']);
    assert.deepEqual(world.snapshot(), saved);
  });

  test('a restore ends the subscriptions of entities that are gone, and no others', () => {
    const world = createWorld({ schema });
    const [old] = spawnUnits(world, 1);
    const saved = world.snapshot();
    const [young] = spawnUnits(world, 2);
    const heard = [];
    for (const unit of [old, young])
      world.onForEntity('unit.affected', unit, () => heard.push(unit));
    world.restore(saved);
    assert.deepEqual(spawnUnits(world, 2), [young]);
    for (const entityId of [old, young]) world.emit('unit.affected', { entityId });
    assert.deepEqual(heard, [old]);
  });

  test('a restore from inside takes effect when the outermost call ends', () => {
    const world = createWorld({ schema });
    const [unit] = spawnUnits(world, 1);
    const saved = world.snapshot();
    const seen = [];
    const rewind = () => {
      world.set(unit, 'Health', { hp: 2 });
      const bytes = saved.slice();
      world.restore(bytes);
      bytes.fill(0);
      assertFails(() => world.restore(saved.subarray(0, 30)), 'TRUNCATED_FILE');
      seen.push(hp(world, unit));
    };
    world.handle('turn.play', { apply: rewind });
    addSystem(world, { onUpdate: rewind });
    const calls = [
      () => world.emit('turn.play'),
      () => world.tick(),
      () => world.query({ required: ['Health'] }).chunks(rewind),
    ];
    for (const call of calls) {
      call();
      assert.deepEqual(world.snapshot(), saved);
    }
    assert.deepEqual(seen, [2, 2, 2]);
  });

  test('a snapshot taken in a chunk loop holds its writes and despawns so far', () => {
    const world = createWorld({ schema });
    const units = spawnUnits(world, 1, 2, 3);
    let copy;
    world.query({ required: ['Health'] }).chunks(({ Health }) => {
      Health.hp[2] = 30;
      world.despawn(units[0]);
      copy = copyOf(world);
    });
    assert.deepEqual([hp(copy, units[2]), copy.hash()], [30, world.hash()]);
  });

  test('a snapshot may be an ArrayBuffer or part of a Buffer, and is not modified', () => {
    const world = createWorld({ schema });
    spawnUnits(world, 1);
    const saved = world.snapshot();
    for (const bytes of [saved.slice().buffer, Buffer.concat([Buffer.of(1), saved]).subarray(1)]) {
      const copy = createWorld({ schema });
      copy.restore(bytes);
      assert.deepEqual([copy.snapshot(), new Uint8Array(bytes)], [saved, saved]);
    }
    assertFails(() => world.restore([...saved]), 'INVALID_ARGUMENT', 'Uint8Array');
  });

  const old = {
    events: { 'bomb.set': { power: 'i32' } },
    components: { Unit: { hp: 'i32', side: ['red', 'blue'], path: [{ x: 'i32' }] }, Tag: {} },
    resources: { Score: { total: 'i32' } },
  };

  function oldSnapshot() {
    const world = createWorld({ schema: defineSchema(old) });
    world.spawn({ Unit: { hp: 5, side: 'blue', path: [{ x: 1 }] } });
    world.setResource('Score', { total: 2 });
    world.getEventBus().post('bomb.set', { power: 3 });
    return world.snapshot();
  }

  test('a snapshot loads into a schema that has gained types, fields and enum values', () => {
    const grown = defineSchema({
      events: { 'bomb.lit': {}, 'bomb.set': { label: 'string', power: 'i32' } },
      components: {
        Mana: { mp: 'i32' },
        Tag: {},
        Unit: {
          path: [{ y: 'f64', x: 'i32' }],
          side: ['none', 'blue', 'red'],
          hp: 'i32',
          xp: 'u8?',
        },
      },
      resources: { Level: { name: 'string' }, Score: { best: 'i32', total: 'i32' } },
    });
    const world = createWorld({ schema: grown });
    world.setResource('Level', { name: 'old' });
    world.setResource('Score', { best: 9 });
    const heard = hear(world, 'bomb.set');
    world.restore(oldSnapshot());
    world.tick();
    assert.deepEqual(world.get(1, 'Unit'), { path: [{ y: 0, x: 1 }], side: 'blue', hp: 5 });
    assert.deepEqual(world.resource('Level'), { name: '' });
    assert.deepEqual(world.resource('Score'), { best: 0, total: 2 });
    assert.deepEqual(heard, [{ label: '', power: 3 }]);
  });

  const withUnit = (fields) => ({
    components: { ...old.components, Unit: { ...old.components.Unit, ...fields } },
  });
  const mismatches = {
    'Unit.hp': withUnit({ hp: 'f32' }),
    'Unit.side.blue': withUnit({ side: ['red'] }),
    'Unit.path.x': withUnit({ path: [{ y: 'i32' }] }),
    'Unit.path': withUnit({ path: { x: 'i32' } }),
    'Score.total': { resources: { Score: {} } },
    Score: { resources: {} },
    'bomb.set': { events: {} },
  };
  for (const [name, change] of Object.entries(mismatches)) {
    test(`a schema that has lost or changed ${name} refuses the snapshot by that name`, () => {
      const world = createWorld({ schema: defineSchema({ ...old, ...change }) });
      world.spawn({ Tag: {} });
      const [before, heard] = [world.snapshot(), hear(world, '*')];
      assertFails(() => world.restore(oldSnapshot()), 'SCHEMA_MISMATCH', `'${name}'`);
      assert.deepEqual([world.snapshot(), heard], [before, []]);
    });
  }

  test('a restore that runs out of memory part way changes nothing, and leaks nothing', () => {
    const big = createWorld({ schema });
    const text = 'x'.repeat(1000);
    for (let i = 0; i < 1800; i++) big.spawn({ Name: { text } });
    const world = createWorld({ schema, memory: 4 << 20 });
    world.spawn({ Name: { text: 'kept', tags: ['a'] } });
    world.getEventBus().post('score.changed', { score: 1 });
    const [before, saved] = [world.snapshot(), big.snapshot()];
    for (let i = 0; i < 5; i++) assertFails(() => world.restore(saved), 'OUT_OF_MEMORY', 'memory');
    assert.deepEqual(world.snapshot(), before);
    for (let i = 0; i < 1800; i++) world.spawn({ Name: { text } });
  });
});
