import assert from 'node:assert/strict';
import { memoryInUse } from './garbage.js';

/**
 * Runs `count` rounds. The world must have so little room to spare that a small leak would run
 * it out of memory, and the JS heap may gain `slack` bytes after the first tenth.
 */
export async function assertFlat(count, round, slack = 1e6) {
  let early;
  for (let i = 0; i < count; i++) {
    if (i === count / 10) early = await memoryInUse();
    round(i);
  }
  const gained = (await memoryInUse()).heapUsed - early.heapUsed;
  assert.ok(gained < slack, `The JS heap gained ${gained} bytes`);
}
