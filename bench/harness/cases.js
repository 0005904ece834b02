// A case is a folder of bench/cases/. docs/internals/benchmarks.md says what goes in one.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/processes.js';

const CASES = join(root, 'bench/cases');

export const caseNames = readdirSync(CASES)
  .filter((name) => existsSync(join(CASES, name, 'case.js')))
  .sort();

/** What a case's `case.js` says, with the defaults filled in. */
export async function loadCase(name) {
  const { default: spec } = await import(pathToFileURL(join(CASES, name, 'case.js')));
  const { title, peers = [], alsoShow = [], target, workload, meter = 'time' } = spec;
  const rows = (spec.rows ?? [{}]).map((row) => ({ title, side: 'tickwire', ...row }));
  const sides = [...rows.map((row) => row.side), ...peers, ...alsoShow];
  if (spec.baseline) sides.push(spec.baseline);
  const folders = [join(CASES, name)];
  for (const each of [workload ?? []].flat()) folders.push(join(root, 'bench/workloads', each));
  return { ...spec, name, meter, peers, alsoShow, target, rows, sides, folders };
}

/** The paths of those of these files that the case has, its own before its workload's. */
export const filesOf = ({ folders }, ...names) =>
  folders.flatMap((folder) => names.map((name) => join(folder, name))).filter(existsSync);

export function sourceOf(spec, side) {
  const stem = spec.variants?.[side] ? 'tickwire' : side;
  const names = (spec.native ? ['c', 'cpp'] : ['js']).map((suffix) => `${stem}.${suffix}`);
  const [source] = filesOf(spec, ...names);
  if (!source) throw new Error(`The side ${side} needs ${names.join(' or ')}.`);
  return source;
}
