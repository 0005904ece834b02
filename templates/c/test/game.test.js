import assert from 'node:assert/strict';
import { test } from 'node:test';
// `npm test` builds this from src/game.c.
import { createWorld } from '../build/game.js';

test('points add up until a reset', () => {
  // An error in a rule would otherwise be logged, and the test would go on.
  const world = createWorld({ onError: 'throw' });
  const scores = [];
  world.listen('score.changed', ({ score }) => scores.push(score));

  world.emit('score.add', { points: 5 });
  world.emit('score.add', { points: 2 });
  world.emit('score.reset');

  assert.deepEqual(scores, [5, 7, 0]);
});
