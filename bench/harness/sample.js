// Runs the batches of one JS side. This file runs in Node and in the browser.

function heapBytes() {
  if (performance.memory) return performance.memory.usedJSHeapSize;
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

const meters = {
  time(run) {
    let skipped = 0;
    function untimed(work) {
      const paused = performance.now();
      work();
      skipped += performance.now() - paused;
    }
    const begin = performance.now();
    run(untimed);
    return (performance.now() - begin - skipped) * 1e6;
  },
  // The heap only grows during the batch, which starts with a large and empty young generation.
  garbage(run) {
    globalThis.gc();
    const begin = heapBytes();
    run();
    return heapBytes() - begin;
  },
};

/** What V8 must be started with for each meter. */
export const V8_FLAGS = {
  time: [],
  garbage: [
    '--expose-gc',
    '--single-threaded-gc',
    '--min-semi-space-size=64',
    '--max-semi-space-size=64',
  ],
};

/** Returns, as JSON, the nanoseconds or bytes of each batch, and the side's result. */
export function sample(module, { meter, batches, variant }) {
  const { run, result } = module.setUp?.({ ...variant, batches }) ?? module;
  const samples = Array.from({ length: batches }, () => meters[meter](run));
  return JSON.stringify({ samples, result: result() });
}
