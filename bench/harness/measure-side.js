// Times one side of one case, alone in this process, and prints { nanoseconds, digest }.
//   node bench/harness/measure-side.js CASE SIDE
import { createHash } from 'node:crypto';
import { loadCase, loadSide } from './cases.js';
import { nativeSource, runNativeSide } from './native.js';
import { median } from './statistics.js';

const WARM_UP_BATCHES = 5;

async function runJsSide(name, side, batches) {
  const { run, result } = await loadSide(name, side);
  const times = [];
  for (let batch = 0; batch < batches; batch++) {
    const begin = performance.now();
    await run();
    times.push(performance.now() - begin);
  }
  return { times, result: result() };
}

const [name, side] = process.argv.slice(2);
const spec = await loadCase(name);
const runSide = nativeSource(name, side) ? runNativeSide : runJsSide;
const { times, result } = await runSide(name, side, WARM_UP_BATCHES + spec.batches);

const nanoseconds = (median(times.slice(WARM_UP_BATCHES)) * 1e6) / spec.operations;
const digest = createHash('sha256').update(JSON.stringify(result)).digest('hex');
console.log(JSON.stringify({ nanoseconds, digest }));
