import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { sidesOf } from './cases.js';
import { summarise } from './statistics.js';

const MEASURE_SIDE = fileURLToPath(new URL('measure-side.js', import.meta.url));

function measure(name, side) {
  const options = { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] };
  return JSON.parse(execFileSync(process.execPath, [MEASURE_SIDE, name, side], options));
}

/** Runs every side of a case `repeats` times, and compares Tickwire with each of the others. */
export function compare(spec, repeats) {
  const { name, title, unit, peers, target } = spec;
  const sides = sidesOf(spec);
  const times = Object.fromEntries(sides.map((side) => [side, []]));
  let first;

  for (let repeat = 0; repeat < repeats; repeat++) {
    // The sides take turns, and take turns to go first, so that drift falls on them all alike.
    for (let turn = 0; turn < sides.length; turn++) {
      const side = sides[(repeat + turn) % sides.length];
      const { nanoseconds, digest } = measure(name, side);
      first ??= { side, digest };
      if (digest !== first.digest) {
        throw new Error(`${name}: ${side} and ${first.side} computed different results.`);
      }
      times[side].push(nanoseconds);
    }
  }

  const results = sides.map((side) => ({
    side,
    nanoseconds: summarise(times[side]),
    ratio: summarise(times[side].map((time, repeat) => time / times.tickwire[repeat])),
  }));
  const [{ side: peer, ratio }] = results
    .filter(({ side }) => peers.includes(side))
    .sort((a, b) => a.ratio.median - b.ratio.median);
  return { name, title, unit, sides: results, peer, ratio, target, met: ratio.median >= target };
}
