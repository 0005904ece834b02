import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineSchema } from 'tickwire';
import { Playback, record } from 'tickwire/sim';
import { assertFails } from '../support/assert-error.js';
import { hear } from '../support/collect.js';
import { describeCores } from '../support/suites.js';

const schema = defineSchema({
  events: { 'fuse.burnt': { length: 'i32' } },
  resources: { Fuse: { timer: 'u32', burnt: 'i32' } },
});

await describeCores((createWorld) => {
  function start() {
    const world = createWorld({ schema });
    const bus = world.getEventBus();
    world.handle('fuse.burnt', {
      apply: ({ data }) => world.setResource('Fuse', { burnt: data.length }),
    });
    const light = (length) => bus.post('fuse.burnt', { length }, { delay: length });
    return { world, bus, light };
  }

  test('cancel takes back one post, and says whether it did', () => {
    const { world, bus, light } = start();
    const heard = hear(world, 'fuse.burnt');
    const [first, second] = [light(0), light(0)];
    assert.deepEqual([bus.cancel(first), bus.cancel(first), bus.cancel(0)], [true, false, false]);
    world.tick();
    assert.deepEqual([heard.length, bus.cancel(second)], [1, false]);
    assertFails(() => bus.cancel(undefined), 'INVALID_ARGUMENT', "post's id");
  });

  test('a post can cancel another of its own tick, but not itself', () => {
    const { world, bus, light } = start();
    const ids = [light(0), light(0)];
    const results = [];
    world.listen('fuse.burnt', () => results.push(...ids.map((id) => bus.cancel(id))));
    world.tick();
    assert.deepEqual(results, [false, true]);
  });

  test('an id in a field survives a snapshot, and later ids are the same there', () => {
    const { world, bus, light } = start();
    bus.cancel(light(1));
    world.setResource('Fuse', { timer: light(5) });
    const copy = start();
    copy.light(9);
    copy.world.restore(world.snapshot());
    assert.equal(copy.light(1), light(1));
    assert.equal(copy.bus.cancel(copy.world.resource('Fuse').timer), true);
  });

  for (const cancelled of [0, 3]) {
    test(`an id survives a migration that drops an earlier post, after ${cancelled} cancels`, () => {
      const events = { 'bell.rang': {}, 'fuse.burnt': { length: 'i32' } };
      const old = createWorld({ schema: defineSchema({ events }) });
      const oldBus = old.getEventBus();
      for (let i = 0; i < cancelled; i++) oldBus.cancel(oldBus.post('bell.rang'));
      const [bell, fuse] = [oldBus.post('bell.rang'), oldBus.post('fuse.burnt', { length: 1 })];
      const { world, bus } = start();
      world.restore(old.snapshot(), { migrate: { 'bell.rang': null } });
      assert.deepEqual([bus.cancel(bell), bus.cancel(fuse)], [false, true]);
    });
  }

  test('an undeclared post can be cancelled, and leaves no mark on the state', () => {
    const { world, bus } = start();
    const [before, heard] = [world.snapshot(), hear(world, 'menu.closed')];
    const id = bus.post('menu.closed');
    assert.deepEqual(world.snapshot(), before);
    assert.equal(bus.cancel(id), true);
    world.tick();
    assert.deepEqual(heard, []);
  });

  test('a recording verifies after outside code has cancelled a post', () => {
    const { world, bus, light } = start();
    const recorder = record(world);
    const id = light(2);
    world.tick();
    bus.cancel(id);
    for (let i = 0; i < 4; i++) world.tick();
    assert.equal(new Playback(start().world, recorder.finish()).verify(), undefined);
  });
});
