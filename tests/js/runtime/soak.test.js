// Long runs, after which a world and the JS heap must hold no more than they did near the start.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorld, defineSchema, System } from 'tickwire';
import { GenerativeSimulation, RegenerativeSimulation } from 'tickwire/sim';
import { assertFlat } from '../support/flat.js';
import { memoryInUse } from '../support/garbage.js';

const schema = defineSchema({
  events: {
    'unit.hit': { entityId: 'entity', amount: 'i32' },
    'room.entered': { $route: 'room', room: 'string' },
  },
  requests: { 'unit.rename': { entityId: 'entity', text: 'string' } },
  components: { Name: { text: 'string' } },
});

const memory = 4 << 20;
const rethrow = (error) => assert.fail(error);
const makeWorld = (options) => createWorld({ schema, memory, onError: rethrow, ...options });

test('10 million events, to a listener, a reader that is read and one that is not', async () => {
  const world = makeWorld();
  const [read, unread] = [world.reader('unit.hit'), world.reader('unit.hit')];
  const totals = { heard: 0, read: 0 };
  world.listen('unit.hit', ({ amount }) => (totals.heard += amount));
  await assertFlat(10_000, () => {
    for (let i = 0; i < 1000; i++) world.emit('unit.hit', { entityId: 0, amount: 1 });
    totals.read += read.columns().count;
    world.tick();
  });
  assert.deepEqual(totals, { heard: 1e7, read: 1e7 });
  assert.equal(unread.missed + unread.read().length, 1e7);
});

test('1 million spawns and despawns, with entity listeners and string keys', async () => {
  const world = makeWorld();
  const bus = world.getEventBus();
  let heard = 0;
  const count = () => heard++;
  await assertFlat(1e6, (i) => {
    const room = `room ${i}`;
    const entityId = world.spawn({ Name: { text: room } });
    bus.onForEntity('unit.hit', entityId, count);
    const leave = bus.onForEntity('room.entered', room, count);
    bus.emitChanged('unit.hit', { entityId, amount: 1 }, { perEntity: true });
    bus.emit('room.entered', { room });
    leave();
    world.despawn(entityId);
  });
  assert.deepEqual([heard, bus.listenerCount()], [2e6, 0]);
});

test('1 million distinct undeclared names', async () => {
  const bus = makeWorld().getEventBus();
  let heard = 0;
  await assertFlat(1e6, (i) => {
    bus.once(`made up ${i}`, ({ n }) => (heard += n));
    bus.emit(`made up ${i}`, { n: 1 });
  });
  assert.equal(heard, 1e6);
});

class Watcher extends System {
  constructor() {
    super({ name: 'watcher', query: { required: ['Name'] } });
  }
  onInitialize() {
    this.reader('room.entered');
    this.handle('unit.rename', {
      apply: ({ data }) => this.world.set(data.entityId, 'Name', { text: data.text }),
    });
  }
  onEntityAdded(entity) {
    this.listenForEntity('unit.hit', entity, () => {});
  }
}

test('20,000 restores', async () => {
  const world = makeWorld({ systems: [new Watcher()] });
  const bus = world.getEventBus();
  const room = 'a long name '.repeat(30);
  const states = [3, 40].map((count) => {
    for (let i = 0; i < count; i++) world.spawn({ Name: { text: room } });
    bus.emitChanged('room.entered', { room: room + count }, { perEntity: true });
    bus.post('room.entered', { room });
    return { snapshot: world.snapshot(), hash: world.hash(), listeners: bus.listenerCount() };
  });
  await assertFlat(20_000, (i) => {
    const { snapshot, hash, listeners } = states[i % 2];
    world.restore(snapshot);
    if (i % 1001 === 0) assert.deepEqual([world.hash(), bus.listenerCount()], [hash, listeners]);
  });
});

test('50,000 inputs, previews and replays', async () => {
  const rules = new GenerativeSimulation(makeWorld({ systems: [new Watcher()] }));
  const view = new RegenerativeSimulation(makeWorld());
  const entityId = rules.world.spawn();
  await assertFlat(50_000, (i) => {
    const request = { entityId, text: `${i}`.repeat(30) };
    rules.preview('unit.rename', request);
    view.replay(rules.input('unit.rename', request).log);
  });
  assert.equal(view.world.hash(), rules.world.hash());
});

test('1,000 worlds that are dropped without dispose are collected', async () => {
  const worlds = [];
  for (let i = 0; i < 1000; i++) {
    const world = makeWorld({ systems: [new Watcher()] });
    world.listen('unit.hit', () => world.tickCount);
    world.spawn({ Name: { text: 'kept alive by nothing' } });
    worlds.push(new WeakRef(world));
  }
  const { external } = await memoryInUse();
  // An engine's caches may keep the last one or two.
  assert.ok(worlds.filter((world) => world.deref()).length <= 2);
  assert.ok(external < 20 * memory, `${external} bytes are still held`);
});

test('a slot is used until its generations run out, and no handle comes back', () => {
  const world = makeWorld();
  const handles = [];
  for (let i = 0; i < 3000; i++) {
    handles.push(world.spawn());
    world.despawn(handles.at(-1));
    if (i === 1500) world.restore(world.snapshot());
  }
  const slots = handles.map((handle) => handle % 2 ** 22);
  assert.deepEqual([slots.lastIndexOf(1), slots.lastIndexOf(2)], [1023, 2047]);
  assert.equal(new Set([...handles, world.spawn()]).size, 3001);
  assert.ok(handles.every((handle) => !world.isAlive(handle)));
});
