// A native side is SIDE.c or SIDE.cpp, which defines the functions of ../native/side.h.
import { availableParallelism } from 'node:os';
import { join, parse } from 'node:path';
import { root } from '../../../scripts/processes.js';
import { sourceOf } from '../cases.js';
import { enttHeaders } from '../entt.js';
import { output } from '../programs.js';

const BUILD = join(root, 'build/bench/native');

export const version = () =>
  `Native, ${output(process.env.CC ?? 'cc', ['--version']).split('\n')[0]}`;

export function build(spec) {
  const sources = spec.sides.map((side) => sourceOf(spec, side));
  const headers = spec.sides.includes('entt') ? enttHeaders() : '';
  const settings = [`-DSIDES=${sources.join(';')}`, `-DPEER_HEADERS=${headers}`];
  output('cmake', ['-S', 'bench/harness/native', '-B', BUILD, ...settings]);
  output('cmake', ['--build', BUILD, '--parallel', String(availableParallelism())]);
}

export function runSide(source, { batches, operations }) {
  const { dir, name } = parse(source);
  return output(join(BUILD, `${parse(dir).name}-${name}`), [batches, operations].map(String));
}
