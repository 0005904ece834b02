import assert from 'node:assert/strict';
import { test } from 'node:test';
import { byReference, defineSchema } from 'tickwire';
import { assertFails } from '../support/assert-error.js';
import {
  addBell,
  addBellReader,
  addSystem,
  numbers,
  range,
  runTicks,
  schema,
} from '../support/readers.js';
import { describeCores } from '../support/suites.js';

const lastTick = { mode: 'lastTick' };

await describeCores((createWorld) => {
  test('each cursor reads each event once, from its creation on', () => {
    const world = createWorld({ schema });
    const early = world.reader('bell.rung');
    world.emit('bell.rung', { n: 1 });
    const late = world.reader('bell.rung');
    world.emit('bell.rung', { n: 2 });
    assert.deepEqual([early.read(), early.read()], [[{ n: 1 }, { n: 2 }], []]);
    assert.deepEqual([late.read(), late.read()], [[{ n: 2 }], []]);
  });

  test('a cursor reads in the same tick if it runs after the sender, otherwise in the next', () => {
    const world = createWorld({ schema });
    const before = addBellReader(world, { name: 'before' });
    addBell(world);
    const after = addBellReader(world, { name: 'after' });
    runTicks(world, 3);
    assert.deepEqual(before.seen, [[], [1], [2]]);
    assert.deepEqual(after.seen, [[1], [2], [3]]);
  });

  test('lastTick readers see the previous tick, whatever their stage', () => {
    const world = createWorld({ schema });
    addBell(world);
    const stages = ['first', 'update', 'last'];
    const readers = stages.map((stage) => addBellReader(world, { name: stage, stage }, lastTick));
    runTicks(world, 3);
    for (const { seen, reader } of readers) {
      assert.deepEqual([seen, reader.missed], [[[], [1], [2]], 0]);
    }
  });

  test('lastTick gives the same deeply frozen array all tick, and then drops it', () => {
    const world = createWorld({ schema });
    const reader = world.reader('unit.renamed', lastTick);
    world.emit('unit.renamed', { n: 1, names: ['Ada'] });
    assert.deepEqual(reader.read(), []);
    world.tick();
    const events = reader.read();
    world.emit('unit.renamed', { n: 2, names: [] });

    assert.deepEqual(events, [{ n: 1, names: ['Ada'] }]);
    assert.equal(reader.read(), events);
    assert.ok([events, events[0], events[0].names].every(Object.isFrozen));
    world.tick();
    assert.deepEqual(numbers(reader.read()), [2]);
    world.tick();
    const none = reader.read();
    assert.deepEqual(none, []);
    assert.equal(reader.read(), none);
  });

  test('a reader of several names tags each event, in the order sent', () => {
    const world = createWorld({ schema });
    const reader = world.reader(['game.ended', 'bell.rung', 'score.add']);
    world.listen('score.add', () => world.emit('game.ended'));
    world.emit('bell.rung', { n: 1 });
    world.emit('score.add', {});
    world.emit('unit.affected', { n: 2 });
    world.emit('bell.rung', { n: 3 });
    assert.deepEqual(reader.read(), [
      { type: 'bell.rung', data: { n: 1 } },
      { type: 'score.add', data: {} },
      { type: 'game.ended', data: {} },
      { type: 'bell.rung', data: { n: 3 } },
    ]);
  });

  test('a reader of a base gets subtypes whole, and once however they are listed', () => {
    const world = createWorld({ schema });
    const base = world.reader('unit.affected');
    const subtype = world.reader('unit.damaged');
    const listed = world.reader(['unit.damaged', 'unit.affected', 'unit.damaged']);
    const events = [
      { type: 'unit.affected', data: { n: 1 } },
      { type: 'unit.damaged', data: { n: 2, amount: 0.1 } },
    ];
    for (const { type, data } of events) world.emit(type, data);
    assert.deepEqual(base.read(), [events[0].data, events[1].data]);
    assert.deepEqual(subtype.read(), [events[1].data]);
    assert.deepEqual(listed.read(), events);
  });

  test('strings and lists are held as they were sent, and each reader has its own copy', () => {
    const world = createWorld({ schema });
    const [first, second] = [world.reader('path.found'), world.reader('path.found')];
    const paths = () =>
      ['', 'a\0b', '🐉'.repeat(30_000)].map((label, n) => {
        return { n, label, from: [n, 0.5], cells: range(n).map((x) => ({ x })) };
      });
    for (const path of paths()) world.emit('path.found', path);
    world.tick();
    first.read()[2].cells.pop();
    assert.deepEqual(second.read(), paths());
  });

  test('what is emitted while going through a batch comes in the next', () => {
    const world = createWorld({ schema });
    const reader = world.reader('bell.rung');
    for (const n of range(10_000)) world.emit('bell.rung', { n });
    for (const { n } of reader.read()) world.emit('bell.rung', { n: n + 10_000 });
    assert.deepEqual(numbers(reader.read()), range(10_000, 10_000));
  });

  test('a listener finds its own event in a cursor', () => {
    const world = createWorld({ schema });
    const reader = world.reader('bell.rung');
    const seen = [];
    world.listen('bell.rung', () => seen.push(reader.read()));
    world.emit('bell.rung', { n: 1 });
    assert.deepEqual(seen, [[{ n: 1 }]]);
  });

  test('readers get what post, emitChanged, spawn and despawn emit', () => {
    const world = createWorld({ schema });
    const bus = world.getEventBus();
    const bells = world.reader('bell.rung');
    const lives = world.reader(['entity.spawned', 'entity.despawned']);
    bus.post('bell.rung', { n: 3 });
    for (const n of [1, 1, 2]) bus.emitChanged('bell.rung', { n });
    const entityId = world.spawn();
    world.despawn(entityId);
    world.tick();
    assert.deepEqual(numbers(bells.read()), [1, 2, 3]);
    assert.deepEqual(lives.read(), [
      { type: 'entity.spawned', data: { entityId } },
      { type: 'entity.despawned', data: { entityId } },
    ]);
  });

  for (const mode of ['cursor', 'lastTick']) {
    test(`closing, aborting and removing its system each end a ${mode} reader`, () => {
      const world = createWorld({ schema });
      const controller = new AbortController();
      const [open, closed] = range(2).map(() => world.reader('bell.rung', { mode }));
      const aborted = world.reader('bell.rung', { mode, signal: controller.signal });
      const stillborn = world.reader('bell.rung', { mode, signal: AbortSignal.abort() });
      const { system, reader: owned } = addBellReader(world, { name: 'owner' }, { mode });
      world.emit('bell.rung', { n: 1 });
      world.tick();
      closed.close();
      closed.close();
      controller.abort();
      world.removeSystem(system);
      const late = system.reader('bell.rung', { mode });
      world.emit('bell.rung', { n: 2 });

      for (const reader of [closed, aborted, stillborn, owned, late]) {
        assert.deepEqual([reader.read(), reader.columns().count], [[], 0]);
      }
      assert.deepEqual(numbers(open.read()), mode === 'cursor' ? [1, 2] : [1]);
    });
  }

  test('a reader opened on the world while a system runs ends with that system', () => {
    const world = createWorld({ schema });
    let reader;
    const system = addSystem(world, { name: 'opener' }, () => (reader = world.reader('bell.rung')));
    world.tick();
    world.emit('bell.rung', { n: 1 });
    assert.deepEqual(reader.read(), [{ n: 1 }]);
    world.removeSystem(system);
    world.emit('bell.rung', { n: 2 });
    assert.deepEqual(reader.read(), []);
  });

  test('a reader that a listener closes during an emit does not disturb the others', () => {
    const world = createWorld({ schema });
    const [closed, open] = [world.reader('note.written'), world.reader('note.written')];
    world.listen('note.written', () => closed.close());
    world.emit('note.written', { n: 1, text: 'kept' });
    assert.deepEqual([closed.read(), open.read()], [[], [{ n: 1, text: 'kept' }]]);
  });

  test('the readers of a disposed world say so, and may still be closed', () => {
    const world = createWorld({ schema });
    const reader = world.reader('bell.rung');
    world.dispose();
    assertFails(() => reader.read(), 'DISPOSED');
    assertFails(() => reader.columns(), 'DISPOSED');
    assertFails(() => world.reader('bell.rung'), 'DISPOSED');
    reader.close();
  });

  test('an undeclared name is refused, with the nearest', () => {
    const world = createWorld({ schema });
    for (const call of [
      () => world.reader('bell.rang'),
      () => world.reader(['game.ended', 'bell.rang']),
      () => addBell(world).reader('bell.rang'),
      () => world.writer('bell.rang'),
      () => world.clearEvents('bell.rang'),
    ]) {
      assertFails(call, 'UNKNOWN_NAME', "'bell.rang'", "'bell.rung'");
    }
  });

  test('components, patterns and events that go by reference cannot be read', () => {
    const toasts = { events: { 'ui.toast': byReference() }, components: { Health: {} } };
    const world = createWorld({ schema: defineSchema(toasts) });
    world.listen('made.up', () => {});
    for (const name of ['Health', 'ui.*', 'ui.toast', 'made.up']) {
      const mentionsIt = { name: 'TickwireError', message: new RegExp(name) };
      assert.throws(() => world.reader(name), mentionsIt);
      assert.throws(() => world.writer(name), mentionsIt);
    }
  });

  test('bad arguments are refused by name', () => {
    const world = createWorld({ schema });
    for (const [names, options, mention] of [
      [[], {}, 'at least one'],
      [undefined, {}, 'name'],
      [[7], {}, 'name'],
      ['bell.rung', 'lastTick', 'options'],
      ['bell.rung', { mode: 'last' }, 'mode'],
      ['bell.rung', { losless: true }, 'losless'],
      ['bell.rung', { mode: 'lastTick', lossless: true }, 'lossless'],
      ['bell.rung', { signal: new AbortController() }, 'signal'],
    ]) {
      assertFails(() => world.reader(names, options), 'INVALID_ARGUMENT', mention);
    }
  });
});
