// npm run fuzz -- [TARGET...] [--seconds N]
import { mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { installTools } from './install.js';
import { fail, root, run } from './processes.js';

const TARGETS = ['snapshot', 'log', 'recording', 'schema'];

const options = { seconds: { type: 'string', default: '600' } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const targets = positionals.length > 0 ? positionals : TARGETS;
const unknown = targets.find((target) => !TARGETS.includes(target));
if (unknown) fail(`"${unknown}" is not one of: ${TARGETS.join(', ')}.`);
if (!/^[1-9]\d*$/.test(values.seconds)) fail('--seconds takes a whole number, 1 or more.');

installTools(['sanitizers', 'cmake', 'make']);
run('cmake', ['--preset', 'fuzz', '--log-level=WARNING']);
const programs = targets.flatMap((target) => [`fuzz_${target}`, `rerun_${target}`]);
const jobs = String(availableParallelism());
run('cmake', ['--build', '--preset', 'fuzz', '--parallel', jobs, '--target', ...programs]);

for (const target of targets) {
  const corpus = `build/fuzz/corpus/${target}`;
  mkdirSync(join(root, corpus), { recursive: true });
  console.log(
    `\n== ${target}. Once a fault is fixed, keep its input in tests/fuzz/cases/${target}/.`,
  );
  run(`build/fuzz/tests/fuzz/rerun_${target}`, ['--seed', `${corpus}/seed`]);
  run(`build/fuzz/tests/fuzz/fuzz_${target}`, [
    `-max_total_time=${values.seconds}`,
    '-timeout=10',
    `-artifact_prefix=build/fuzz/${target}-`,
    corpus,
  ]);
}
