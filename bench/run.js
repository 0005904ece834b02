import { spawnSync } from 'node:child_process';
import { root } from '../scripts/processes.js';
import { loadCase } from './harness/cases.js';
import { compare } from './harness/compare.js';
import { describeMachine } from './harness/machine.js';
import { formatMarkdown } from './harness/markdown.js';
import { parseOptions } from './harness/options.js';
import { formatCase, formatHeading } from './harness/report.js';
import { formatLoad, LOAD_RUN, measureLoad } from './multiplayer/measure.js';

const { names, engines, repeats, format } = parseOptions();

// What installing and building print goes to stderr, which leaves stdout to the results.
const installed = spawnSync(process.execPath, ['bench/harness/install.js', ...engines, ...names], {
  cwd: root,
  stdio: ['inherit', process.stderr, 'inherit'],
});
if (installed.status !== 0) process.exit(1);

const machine = describeMachine();
const report = { machine, repeats, cases: [], failures: [] };
if (format === 'text') console.log(formatHeading(report));

function recordFailure(name, engine, { message }) {
  report.failures.push({ name, engine, message });
  console.error(`\n${name} (${engine}) FAILED: ${message}`);
  process.exitCode = 1;
}

for (const name of names.filter((name) => name !== LOAD_RUN)) {
  const spec = await loadCase(name);
  for (const engine of spec.native ? ['native'] : engines) {
    if (format !== 'text') console.error(`Measuring ${name} (${engine})`);
    try {
      const outcome = await compare(spec, engine, repeats);
      report.cases.push(outcome);
      if (format === 'text') console.log(formatCase(outcome));
    } catch (error) {
      recordFailure(name, engine, error);
    }
  }
}

if (names.includes(LOAD_RUN)) {
  if (format !== 'text') console.error(`Measuring ${LOAD_RUN} (node)`);
  try {
    report.multiplayer = measureLoad(repeats);
  } catch (error) {
    recordFailure(LOAD_RUN, 'node', error);
  }
}

if (format === 'json') console.log(JSON.stringify(report, null, 2));
if (format === 'markdown') console.log(formatMarkdown(report));
if (format !== 'json' && report.multiplayer) console.log(formatLoad(report.multiplayer));
