import assert from 'node:assert/strict';
import { test } from 'node:test';
import { describeBuilds, fixture } from '../support/suites.js';

await describeBuilds(fixture('payload-bytes.c'), (createWorld) => {
  const senders = {
    emit: (world, payload) => world.emit('unit.aimed', payload),
    emitChanged: (world, payload) => world.getEventBus().emitChanged('unit.aimed', payload),
    post(world, payload) {
      world.getEventBus().post('unit.aimed', payload);
      world.tick();
    },
    writer: (world, payload) => world.writer('unit.aimed').send(payload),
  };
  for (const [name, send] of Object.entries(senders)) {
    test(`C sees zeros in absent fields and in padding, after ${name}`, () => {
      const world = createWorld();
      send(world, { hand: 1, range: -1, word: 'é'.repeat(99), path: [{ kind: 1, cost: Math.PI }] });
      assert.ok(world.resource('Seen').set_bytes > 10);
      send(world, { hand: 0, range: undefined, path: [{ kind: 0 }, { kind: 0 }] });
      assert.equal(world.resource('Seen').set_bytes, 0);
    });
  }
});
