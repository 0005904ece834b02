// npm run fuzz -- [TARGET...] [--seconds N]
import { randomInt } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { installPackages, installTools } from './install.js';
import { fail, root, run, runNpm } from './processes.js';

function fuzzC(target, seconds) {
  installTools(['sanitizers', 'cmake', 'make']);
  run('cmake', ['--preset', 'fuzz', '--log-level=WARNING']);
  const programs = [`fuzz_${target}`, `rerun_${target}`];
  const jobs = String(availableParallelism());
  run('cmake', ['--build', '--preset', 'fuzz', '--parallel', jobs, '--target', ...programs]);

  const corpus = `build/fuzz/corpus/${target}`;
  mkdirSync(join(root, corpus), { recursive: true });
  console.log(`Once a fault is fixed, keep its input in tests/fuzz/cases/${target}/.`);
  run(`build/fuzz/tests/fuzz/rerun_${target}`, ['--seed', `${corpus}/seed`]);
  run(`build/fuzz/tests/fuzz/fuzz_${target}`, [
    `-max_total_time=${seconds}`,
    '-timeout=10',
    `-artifact_prefix=build/fuzz/${target}-`,
    corpus,
  ]);
}

/** A fuzzer in JS is a test file that mutates its inputs. This runs it with one seed after another. */
const fuzzJs = (file) => (target, seconds) => {
  installTools(['wasi']);
  installPackages(['.', 'tests']);
  runNpm('run --silent prepare');
  for (const end = Date.now() + 1000 * seconds; Date.now() < end;) {
    const seed = randomInt(1, 1e9);
    console.log(`TEST_SEED=${seed} npm test -- ${file}`);
    const env = { ...process.env, TEST_SEED: seed };
    run(process.execPath, ['--test', '--test-reporter=dot', file], { env });
  }
};

const fuzzers = {
  snapshot: fuzzC,
  log: fuzzC,
  recording: fuzzC,
  schema: fuzzC,
  files: fuzzJs('tests/js/sim/files-damage.test.js'),
  packets: fuzzJs('tests/js/rollback/packets.test.js'),
};
const names = Object.keys(fuzzers);

const options = { seconds: { type: 'string', default: '600' } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const targets = positionals.length > 0 ? positionals : names;
const unknown = targets.find((target) => !names.includes(target));
if (unknown) fail(`"${unknown}" is not one of: ${names.join(', ')}.`);
if (!/^[1-9]\d*$/.test(values.seconds)) fail('--seconds takes a whole number, 1 or more.');

for (const target of targets) {
  console.log(`\n== ${target}`);
  fuzzers[target](target, Number(values.seconds));
}
