// A native side is SIDE.c or SIDE.cpp, which defines the functions of native/side.h.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { installTools } from '../../scripts/install.js';
import { root, run } from '../../scripts/processes.js';
import { loadCase, sidesOf } from './cases.js';

const buildFolder = (name) => join(root, 'build/bench', name);

export const nativeSource = (name, side) =>
  ['c', 'cpp']
    .map((suffix) => join(root, 'bench/cases', name, `${side}.${suffix}`))
    .find(existsSync);

export async function buildNativeSides(name) {
  const sides = sidesOf(await loadCase(name));
  const sources = sides.flatMap((side) => nativeSource(name, side) ?? []);
  if (sources.length === 0) return;
  installTools(['cc', 'cxx', 'cmake', 'make']);
  const list = `-DSIDES=${sources.join(';')}`;
  const folder = buildFolder(name);
  run('cmake', ['-S', 'bench/harness/native', '-B', folder, '--log-level=WARNING', list]);
  run('cmake', ['--build', folder, '--parallel', String(availableParallelism())]);
}

/** Returns the milliseconds that each batch took, and the result. */
export async function runNativeSide(name, side, batches) {
  const { operations } = await loadCase(name);
  const args = [batches, operations].map(String);
  const options = { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] };
  return JSON.parse(execFileSync(join(buildFolder(name), side), args, options));
}
