import assert from 'node:assert/strict';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

// The test runner tracks promises, and buffers are swept, only between turns of the event loop.
export async function memoryInUse() {
  for (let turn = 0; turn < 3; turn++) {
    await new Promise(setImmediate);
    collectGarbage();
  }
  return process.memoryUsage();
}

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
