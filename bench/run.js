// npm run bench -- [FILTER...] [--json] [--repeats N]
import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { fail, root } from '../scripts/processes.js';
import { caseNames, loadCase } from './harness/cases.js';
import { compare } from './harness/compare.js';
import { describeMachine, formatCase, formatHeading } from './harness/report.js';

const USAGE = 'Usage: npm run bench -- [FILTER...] [--json] [--repeats N]';

function parseOptions() {
  const options = { json: { type: 'boolean' }, repeats: { type: 'string', default: '7' } };
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    return { json: values.json, repeats: Number(values.repeats), filters: positionals };
  } catch (error) {
    return fail(`${error.message}\n${USAGE}`);
  }
}

const { json, repeats, filters } = parseOptions();
if (!Number.isInteger(repeats) || repeats < 1) fail('--repeats takes a whole number, 1 or more.');
const unmatched = filters.find((filter) => !caseNames.some((name) => name.includes(filter)));
if (unmatched) fail(`No case matches "${unmatched}". The cases are: ${caseNames.join(', ')}.`);
const names = caseNames.filter(
  (name) => filters.length === 0 || filters.some((filter) => name.includes(filter)),
);

// What installing and building print goes to stderr, which leaves stdout to the results.
const prepared = spawnSync(process.execPath, ['bench/harness/prepare.js', ...names], {
  cwd: root,
  stdio: ['inherit', process.stderr, 'inherit'],
});
if (prepared.status !== 0) process.exit(1);

const machine = describeMachine();
if (!json) console.log(formatHeading(machine, repeats));
const cases = [];
for (const name of names) {
  const outcome = compare(await loadCase(name), repeats);
  cases.push(outcome);
  if (!json) console.log(formatCase(outcome));
}
if (json) console.log(JSON.stringify({ machine, repeats, cases }, null, 2));
