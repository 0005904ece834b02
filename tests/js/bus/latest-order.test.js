import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorld, defineSchema, System } from 'tickwire';

const schema = defineSchema({
  events: { 'score.changed': { n: 'i32' }, 'lives.changed': { n: 'i32' } },
});

const subscribers = {
  outside: (world) => world,
  "a system's": (world) => world.getSystem('hud'),
  mixed: (world, n) => (n % 2 ? world : world.getSystem('hud')),
};

for (const [whose, subscriber] of Object.entries(subscribers)) {
  test(`a restore gives ${whose} listeners the latest payloads in order of subscription`, () => {
    const world = createWorld({ schema, systems: [new System({ name: 'hud' })] });
    const names = ['score.changed', 'lives.changed'];
    for (const name of names) world.getEventBus().emitChanged(name, { n: 1 });
    const calls = [];
    const listen = (n) =>
      subscriber(world, n).listen(names[+(n % 3 === 0)], () => calls.push(n), { latest: true });
    const stops = [0, 1, 2, 3].map(listen);
    stops[0]();
    stops[2]();
    [4, 5, 6].forEach(listen);
    calls.length = 0;
    world.restore(world.snapshot());
    assert.deepEqual(calls, [1, 3, 4, 5, 6]);
  });
}
