import assert from 'node:assert/strict';
import { test } from 'node:test';
import { System } from 'tickwire';
import { assertFails } from '../support/assert-error.js';
import { hear } from '../support/collect.js';
import { bridge, describeBuilds } from '../support/suites.js';

await describeBuilds(bridge, (createWorld) => {
  function setUp(options) {
    const world = createWorld(options);
    const order = [];
    world.listen('c.noted', ({ text }) => order.push(text));
    return { world, order };
  }

  test('a chain of C, JS, C and JS runs depth-first', () => {
    const { world, order } = setUp();
    world.listen('chain.first', () => order.push('JS 1'));
    world.listen('chain.second', () => {
      order.push('JS 2 begins');
      world.emit('chain.third');
      order.push('JS 2 ends');
    });
    world.listen('chain.fourth', () => order.push('JS 4'));
    world.emit('chain.first');
    assert.deepEqual(order, [
      'C 1 begins',
      'JS 2 begins',
      'C 3 begins',
      'JS 4',
      'C 3 ends',
      'JS 2 ends',
      'C 1 ends',
      'JS 1',
    ]);
  });

  test('within each group, listeners run in order of subscription whatever their language', () => {
    const { world, order } = setUp();
    const entityId = world.spawn();
    const subscribe = (label) => {
      world.listen(
        'unit.*',
        ({ type }) => type === 'unit.damaged' && order.push(`${label} pattern`),
      );
      world.onForEntity('unit.damaged', entityId, () => order.push(`${label} key`));
      world.listen('unit.damaged', () => order.push(`${label} name`));
    };
    subscribe('early');
    world.emit('unit.watch', { entityId });
    subscribe('late');
    world.emit('unit.damaged', { entityId, amount: 1 });
    assert.deepEqual(
      order,
      ['name', 'key', 'pattern'].flatMap((group) =>
        ['early', 'C', 'late'].map((who) => `${who} ${group}`),
      ),
    );
  });

  test('120 levels of nesting through C and JS unwind with every payload intact', () => {
    const { world } = setUp();
    const left = hear(world, 'nest.left');
    let deepest = 0;
    world.listen('nest.reachedJs', ({ level }) => {
      deepest = level;
      if (level < 120) world.emit('nest.reachedC', { level: level + 1, label: `at ${level + 1}` });
    });
    assert.equal(world.emit('nest.reachedC', { level: 1, label: 'at 1' }), true);
    assert.equal(deepest, 120);
    assert.deepEqual(
      left,
      Array.from({ length: 60 }, (_, i) => ({ level: 119 - 2 * i, label: `at ${119 - 2 * i}` })),
    );
  });

  test('a cycle through C and JS, each emitting twice, is cut off, named and survived', () => {
    const { world } = setUp();
    let calls = 0;
    const stop = world.listen('cycle.ponged', () => {
      calls++;
      world.emit('cycle.pinged');
      world.emit('cycle.pinged');
    });
    assertFails(() => world.emit('cycle.pinged'), 'DEPTH_EXCEEDED', 'cycle.pinged', 'cycle.ponged');
    assert.equal(calls, 64);

    stop();
    const pongs = hear(world, 'cycle.ponged');
    assert.equal(world.emit('cycle.pinged'), true);
    assert.equal(pongs.length, 2);
  });

  test('C and JS systems share one schedule', () => {
    const seen = [];
    const watch = (options) =>
      Object.assign(new System(options), {
        onUpdate: () => seen.push([options.name, world.getField(ball, 'Position', 'x')]),
      });
    const systems = [watch({ name: 'late' }), watch({ name: 'early', before: ['movement'] })];
    const { world } = setUp({ systems, step: 0.5 });
    const ball = world.spawn({ Position: { x: 1 }, Velocity: { x: 4 } });
    world.tick();
    assert.deepEqual(Object.fromEntries(seen), { early: 1, late: 3 });
  });

  test('JS can disable and remove a C system', () => {
    const { world } = setUp({ step: 1 });
    const ball = world.spawn({ Position: {}, Velocity: { x: 4 } });
    world.getSystem('movement').enabled = false;
    world.tick();
    assert.equal(world.getField(ball, 'Position', 'x'), 0);

    assert.equal(world.getEventBus().listenerCount('score.add'), 1);
    world.removeSystem(world.getSystem('score'));
    world.emit('score.add');
    assert.deepEqual(world.resource('Score'), { total: 0 });
    assert.equal(world.getEventBus().listenerCount('score.add'), 0);
  });

  test("C's route field is the key for JS listeners", () => {
    const { world, order } = setUp();
    world.onForEntity('room.entered', 'hall', ({ room }) => order.push(room));
    for (const room of ['cellar', 'hall']) world.emit('room.entered', { room });
    assert.deepEqual(order, ['hall']);
  });
});
