import { sourceOf } from './cases.js';
import { median, summarise } from './statistics.js';
import { judge } from './targets.js';

const WARM_UP_BATCHES = 5;

/** For each side, the nanoseconds or bytes of one operation in each repeat. */
async function measure(spec, engine, repeats) {
  const { sides, meter, operations, options, variants, slow = [] } = spec;
  const costs = Object.fromEntries(sides.map((side) => [side, []]));
  let first;

  for (let repeat = 0; repeat < repeats; repeat++) {
    // The sides take turns, and take turns to go first, so that drift falls on them all alike.
    for (let turn = 0; turn < sides.length; turn++) {
      const side = sides[(repeat + turn) % sides.length];
      const [warmUp, measured] = slow.includes(side) ? [1, 1] : [WARM_UP_BATCHES, spec.batches];
      const variant = { ...options, ...variants?.[side] };
      const plan = { meter, batches: warmUp + measured, operations, variant };
      const { samples, result } = JSON.parse(await engine.runSide(sourceOf(spec, side), plan));
      first ??= { side, result: JSON.stringify(result) };
      if (JSON.stringify(result) !== first.result) {
        throw new Error(`${side} and ${first.side} computed different results.`);
      }
      costs[side].push(median(samples.slice(warmUp)) / operations);
    }
  }
  return costs;
}

/** Leaves each of Tickwire's sides only what it adds to the baseline of the same repeat. */
function subtractBaseline({ rows, baseline }, costs) {
  for (const { side } of baseline ? rows : []) {
    costs[side] = costs[side].map((cost, repeat) => cost - costs[baseline][repeat]);
  }
}

/** Runs every side of a case `repeats` times, and judges each row against the fastest peer. */
export async function compare(spec, engineName, repeats) {
  const { name, title, unit, meter, peers, alsoShow, target } = spec;
  const engine = await import(`./engines/${engineName}.js`);
  engine.build(spec);
  const costs = await measure(spec, engine, repeats);
  subtractBaseline(spec, costs);

  const rows = spec.rows.map(({ title, side }) => {
    const against = (peer) => ({
      peer,
      timesAsFast: summarise(costs[peer].map((cost, repeat) => cost / costs[side][repeat])),
      timesItsTime: summarise(costs[peer].map((cost, repeat) => costs[side][repeat] / cost)),
    });
    const ranked = peers.map(against).sort((a, b) => a.timesAsFast.median - b.timesAsFast.median);
    const cost = summarise(costs[side]);
    const met = judge(target, { cost, ...ranked[0] });
    return { title, side, cost, ratios: [...ranked, ...alsoShow.map(against)], met };
  });
  const sides = spec.sides.map((side) => ({ side, cost: summarise(costs[side]) }));
  return {
    name,
    title,
    engine: engineName,
    version: engine.version(),
    meter,
    unit,
    target,
    sides,
    rows,
  };
}
