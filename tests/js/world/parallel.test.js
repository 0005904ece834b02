import assert from 'node:assert/strict';
import { test } from 'node:test';
import { describeBuilds, fixture } from '../support/suites.js';

await describeBuilds(fixture('parallel.c'), (createWorld) => {
  test('a batch runs in schedule order on one thread, and its events follow it', () => {
    const world = createWorld();
    const sent = [];
    const runsWhenHeard = [];
    world.listen('runs.counted', ({ system, runs }) => sent.push(`${system} ${runs}`));
    world.listen('runs.heard', ({ runs }) => runsWhenHeard.push(runs));
    world.tick();
    world.tick();
    assert.deepEqual(sent, ['first 1', 'second 2', 'first 3', 'second 4']);
    assert.deepEqual(runsWhenHeard, [2, 2, 4, 4]);
  });

  test('an undeclared write is refused, naming the system and the type', () => {
    const errors = [];
    const world = createWorld({ onError: (error) => errors.push(error) });
    world.setResource('Rules', { cheat: true });
    world.tick();
    assert.deepEqual(
      errors.map(({ code }) => code),
      ['PARALLEL_ACCESS', 'PARALLEL_ACCESS'],
    );
    assert.match(errors[0].message, /'first' may not write 'Score'/);
    assert.match(errors[1].message, /'second' may not write 'Score'/);
    assert.equal(world.resource('Score').total, 0);
  });
});
