import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');
const gc = runInNewContext('gc');

/** Takes a few turns of the event loop, as buffers are swept and finalizers run between turns. */
export async function collectGarbage() {
  for (let turn = 0; turn < 3; turn++) {
    await new Promise(setImmediate);
    gc();
  }
}

export async function memoryInUse() {
  await collectGarbage();
  return process.memoryUsage();
}

/** The bytes that the JS heap and its array buffers hold after a collection. */
export async function bytesHeld() {
  const { heapUsed, arrayBuffers } = await memoryInUse();
  return heapUsed + arrayBuffers;
}
