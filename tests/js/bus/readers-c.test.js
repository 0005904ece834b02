import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hear } from '../support/collect.js';
import { runTicks } from '../support/readers.js';
import { describeBuilds, fixture } from '../support/suites.js';

await describeBuilds(fixture('readers.c'), (createWorld) => {
  test('a C system reads a click once, after frames of 0, 0, 0 and 3 ticks', () => {
    const world = createWorld({ step: 1 });
    const seen = hear(world, 'click.seen');
    const pulses = world.reader('clock.pulsed');
    world.emit('mouse.clicked', { x: 7 });
    const frames = [0.25, 0.25, 0.25, 2.25, 0.5, 0.5].map((seconds) => [
      world.advance(seconds).ticks,
      pulses.read().map(({ tick }) => tick),
    ]);

    assert.deepEqual(seen, [{ x: 7, tick: 1 }]);
    const idle = [0, []];
    assert.deepEqual(frames, [idle, idle, idle, [3, [1, 2, 3]], idle, [1, [4]]]);
    assert.equal(pulses.missed, 0);
  });

  test('a C system reads what was sent during a pause in the next tick', () => {
    const world = createWorld({ step: 1 });
    const seen = hear(world, 'click.seen');
    world.advance(1);
    world.paused = true;
    for (const x of [1, 2, 3, 4]) {
      world.emit('mouse.clicked', { x });
      world.advance(5);
    }
    world.paused = false;
    world.advance(3);
    assert.deepEqual(
      seen,
      [1, 2, 3, 4].map((x) => ({ x, tick: 2 })),
    );
  });

  test('C reads a batch from JS, and subtypes, as one array of the base', () => {
    const world = createWorld();
    const sums = hear(world, 'unit.summed');
    world.writer('unit.affected').sendColumns({ id: Int32Array.of(1, 20) });
    world.emit('unit.renamed', { id: 300, name: 'Ada' });
    world.emit('unit.affected', { id: 4000 });
    runTicks(world, 2);
    assert.deepEqual(sums, [
      { count: 4, total: 4321 },
      { count: 0, total: 0 },
    ]);
  });

  test('C reads several types in the order sent, with their strings', () => {
    const world = createWorld();
    const log = hear(world, 'item.logged');
    world.emit('unit.renamed', { id: 1, name: 'Zoë' });
    world.emit('mouse.clicked', { x: 1 });
    world.emit('unit.renamed', { id: 1, name: 'Ada' });
    runTicks(world, 2);
    assert.deepEqual(log, [
      { name: 'unit.renamed', text: 'Zoë' },
      { name: 'mouse.clicked', text: '' },
      { name: 'unit.renamed', text: 'Ada' },
    ]);
  });

  test('JS reads an array from C as columns', () => {
    const world = createWorld();
    const reader = world.reader('unit.affected');
    world.emit('volley.fire');
    assert.deepEqual(reader.columns(), { count: 3, id: Int32Array.of(1, 2, 3) });
  });

  test('an event that C retains is held for a JS reader', () => {
    const world = createWorld();
    const reader = world.reader('game.saved');
    world.emit('game.saved', { slot: 2 });
    runTicks(world, 10);
    assert.deepEqual(reader.read(), [{ slot: 2 }]);
  });
});
