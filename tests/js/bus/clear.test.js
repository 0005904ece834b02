import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorld, defineSchema, System } from 'tickwire';
import { GenerativeSimulation } from 'tickwire/sim';
import { assertFails } from '../support/assert-error.js';

const schema = defineSchema({
  events: { 'unit.hit': { entityId: 'entity' }, 'unit.healed': {} },
  requests: { 'game.reset': {} },
});

function setUp() {
  const systems = [new System({ name: 'a' }), new System({ name: 'b' })];
  const world = createWorld({ schema, systems });
  const entityId = world.spawn();
  const buses = { a: systems[0].eventBus, b: systems[1].eventBus, ui: world.getEventBus() };
  const notes = [];
  for (const [owner, bus] of Object.entries(buses)) {
    bus.on('unit.hit', () => notes.push(`${owner}:hit`));
    bus.onForEntity('unit.hit', entityId, () => notes.push(`${owner}:key`));
    bus.on('unit.*', ({ type }) => type === 'unit.hit' && notes.push(`${owner}:*`));
    bus.on('unit.healed', () => notes.push(`${owner}:healed`));
  }
  const heardBy = (owner) => {
    notes.length = 0;
    world.emit('unit.hit', { entityId });
    world.emit('unit.healed');
    return notes.flatMap((note) => note.split(`${owner}:`).slice(1)).join(' ');
  };
  return { world, entityId, buses, heardBy };
}
const ALL = 'hit key * healed';

for (const owner of ['a', 'ui']) {
  test(`off and clear on the bus of ${owner} end its listeners, and no others`, () => {
    const { buses, heardBy } = setUp();
    buses[owner].off('unit.hit');
    assert.equal(heardBy(owner), '* healed');
    buses[owner].off('unit.*');
    assert.equal(heardBy(owner), 'healed');
    buses[owner].clear();
    for (const each in buses) assert.equal(heardBy(each), each === owner ? '' : ALL);
  });
}

test('handlers and readers stay', () => {
  const { world, buses } = setUp();
  const system = world.getSystem('a');
  let applied = 0;
  for (const each of [world, system]) each.handle('unit.healed', { applied: () => applied++ });
  const readers = [world, system].map((each) => each.reader('unit.healed'));
  buses.a.clear();
  buses.ui.clear();
  world.emit('unit.healed');
  assert.deepEqual([applied, ...readers.map(({ unread }) => unread)], [2, 1, 1]);
});

test("a running system clears its own listeners through the world's bus", () => {
  const { world, buses, heardBy } = setUp();
  buses.a.on('game.reset', () => buses.ui.clear());
  world.emit('game.reset');
  assert.deepEqual([heardBy('a'), heardBy('ui')], ['', ALL]);
});

for (const [call, left] of [
  [(bus) => bus.off('unit.hit'), '* healed'],
  [(bus) => bus.clear(), ''],
]) {
  test(`after ${call}, a rewind brings back a rule and no observer`, () => {
    const { world, entityId, buses, heardBy } = setUp();
    const saved = world.checkpoint();
    world.despawn(entityId);
    call(buses.ui);
    call(buses.a);
    world.rewind(saved);
    assert.deepEqual([heardBy('a'), heardBy('ui')], [ALL, left]);
  });
}

test('a preview takes a clear back, for dormant observers too', () => {
  const { world, entityId, buses, heardBy } = setUp();
  world.handle('game.reset', { apply: () => [buses.ui.clear(), buses.a.clear()] });
  const saved = world.checkpoint();
  world.despawn(entityId);
  const simulation = new GenerativeSimulation(world);
  const count = buses.ui.listenerCount();
  simulation.preview('game.reset');
  simulation.close();
  assert.equal(buses.ui.listenerCount(), count);
  world.rewind(saved);
  assert.equal(heardBy('ui'), ALL);
});

test('a bad name, or a listener that is undefined, ends nothing', (t) => {
  const { buses, heardBy } = setUp();
  const warn = t.mock.method(console, 'warn', () => {});
  assertFails(() => buses.ui.off(), 'INVALID_ARGUMENT', 'name');
  assertFails(() => buses.ui.off('un*it'), 'INVALID_ARGUMENT', 'not a pattern');
  assertFails(() => buses.ui.clear('unit.hit'), 'INVALID_ARGUMENT', 'use off');
  assertFails(() => buses.ui.on(Symbol('hit'), () => {}), 'INVALID_ARGUMENT', 'Symbol(hit)');
  buses.ui.off('unit.hit', undefined);
  assert.match(warn.mock.calls[0].arguments[0], /not a function/);
  assert.equal(heardBy('ui'), ALL);
});
