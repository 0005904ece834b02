// What a checkpoint keeps alive, and for how long.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorld } from 'tickwire';
import { bytesHeld, collectGarbage } from '../support/garbage.js';
import { addSystem, schema } from '../support/skirmish.js';
import { spawnUnits } from '../support/units.js';

const MEGABYTE = 1e6;
const makeWorld = (memory) =>
  createWorld({ schema, memory, onError: (error) => assert.fail(error) });

function makeWorldWithAMegabyte(memory) {
  const world = makeWorld(memory);
  for (let i = 0; i < 100; i++) world.spawn({ Name: { text: 'x'.repeat(MEGABYTE / 100) } });
  return world;
}

/**
 * Gives the world a system, a handler and an undeclared post, takes a checkpoint, and is rid of
 * all three again. Returns the checkpoint, and weak references to the three.
 */
function saveAndForget(world, calls) {
  const apply = () => calls.push('handler');
  const value = { text: 'post' };
  const system = addSystem(world, { onUpdate: () => calls.push('system') });
  const end = world.handle('turn.play', { apply });
  world.getEventBus().post('dialog.opened', value);
  const saved = world.checkpoint();
  end();
  world.removeSystem(system);
  world.tick();
  return { saved, references: [system, apply, value].map((each) => new WeakRef(each)) };
}

async function countAlive(world, references) {
  await collectGarbage();
  world.tick();
  await collectGarbage();
  return references.filter((reference) => reference.deref()).length;
}

test('callbacks and values that only a checkpoint names are there after a rewind', async () => {
  const world = makeWorld();
  const calls = [];
  world.listen('dialog.opened', ({ text }) => calls.push(text));
  const { saved } = saveAndForget(world, calls);
  await collectGarbage();
  for (let i = 0; i < 100; i++) {
    world.handle('turn.play', { applied: () => calls.push('a later handler') });
    world.getEventBus().post('dialog.opened', { text: 'a later post' });
  }
  world.rewind(saved);
  calls.length = 0;
  world.emit('turn.play');
  world.tick();
  assert.deepEqual(calls, ['handler', 'post', 'system']);
});

test('they are collected with the checkpoint', async () => {
  const world = makeWorld();
  const held = saveAndForget(world, []);
  const references = [...held.references, new WeakRef(held.saved)];
  assert.equal(await countAlive(world, references), 4);
  delete held.saved;
  assert.equal(await countAlive(world, references), 0);
});

test('they are collected when the checkpoint is reused', async () => {
  const world = makeWorld();
  const { saved, references } = saveAndForget(world, []);
  const reused = world.checkpoint(saved);
  assert.equal(await countAlive(world, references), 0);
  world.rewind(reused);
  assert.equal(world.tickCount, 1);
});

test('checkpoints that nothing refers to are freed', async () => {
  const world = makeWorldWithAMegabyte(4 << 20);
  const early = await bytesHeld();
  for (let i = 0; i < 200; i++) world.rewind(world.checkpoint());
  const gained = (await bytesHeld()) - early;
  assert.ok(gained < 5 * MEGABYTE, `${gained} more bytes are held`);
  assert.equal(world.query().size, 100);
});

test('a checkpoint that is reused takes no more room', async () => {
  const world = makeWorldWithAMegabyte(4 << 20);
  const results = [world.checkpoint()];
  const early = await bytesHeld();
  for (let i = 0; i < 50; i++) results.push(world.checkpoint(results.at(-1)));
  const gained = (await bytesHeld()) - early;
  assert.ok(gained < MEGABYTE, `${results.length} results hold ${gained} more bytes`);
});

test('a checkpoint is the size of the memory in use, not of the memory reserved', async () => {
  const world = makeWorldWithAMegabyte(512 << 20);
  const early = await bytesHeld();
  const saved = world.checkpoint();
  const gained = (await bytesHeld()) - early;
  assert.ok(gained < 5 * MEGABYTE, `The checkpoint holds ${gained} bytes`);
  world.rewind(saved);
});

// The world has 3 MB to spare, so that a leak of some bytes a tick would run it out of memory.
test('one checkpoint a tick for 100,000 ticks, with rewinds, leaves memory flat', async () => {
  const TICKS = 100_000;
  const world = makeWorld(4 << 20);
  const ends = new Map();
  addSystem(world, {
    onEntityAdded: (entity, system) =>
      ends.set(
        entity,
        system.listen('turn.play', () => {}),
      ),
    onEntityRemoved(entity) {
      ends.get(entity)();
      ends.delete(entity);
    },
    onUpdate(dt, system) {
      for (const entity of system.entities) world.despawn(entity);
      spawnUnits(world, 1);
      system.eventBus.post('dialog.opened', { tick: world.tickCount });
    },
    onCheckpoint: () => ({ tick: world.tickCount }),
    onRewind: ({ tick }) => assert.equal(tick, world.tickCount),
  });
  const follow = ({ entityId }) => world.onForEntity('unit.damaged', entityId, () => {});
  world.listen('entity.spawned', follow);

  const ring = Array(8);
  let early;
  for (let tick = 0; tick < TICKS; tick++) {
    if (tick === TICKS / 10) early = await bytesHeld();
    const slot = tick % ring.length;
    ring[slot] = world.checkpoint(ring[slot]);
    world.tick();
    if (tick % 10 > 0) continue;
    world.rewind(ring[slot]);
    world.tick();
  }
  const gained = (await bytesHeld()) - early;
  assert.ok(gained < MEGABYTE, `${gained} more bytes are held`);
  world.rewind(ring[0]);
  assert.deepEqual([world.tickCount, ends.size], [TICKS - ring.length, 1]);
});
