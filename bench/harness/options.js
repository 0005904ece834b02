import { parseArgs } from 'node:util';
import { fail } from '../../scripts/processes.js';
import { LOAD_RUN } from '../multiplayer/measure.js';
import { caseNames as comparisons } from './cases.js';

const USAGE =
  'Usage: npm run bench -- [FILTER...] [--engine node|chromium] [--repeats N] [--json|--markdown]';
const caseNames = [...comparisons, LOAD_RUN];
const ENGINES = ['node', 'chromium'];

function parse() {
  const options = {
    engine: { type: 'string', multiple: true, default: ['node'] },
    repeats: { type: 'string', default: '5' },
    json: { type: 'boolean' },
    markdown: { type: 'boolean' },
  };
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    return fail(`${error.message}\n${USAGE}`);
  }
}

export function parseOptions() {
  const { values, positionals: filters } = parse();

  const repeats = Number(values.repeats);
  if (!Number.isInteger(repeats) || repeats < 1) fail('--repeats takes a whole number, 1 or more.');

  const engines = [...new Set(values.engine.flatMap((list) => list.toLowerCase().split(',')))];
  const unknown = engines.find((engine) => !ENGINES.includes(engine));
  if (unknown !== undefined) fail(`There is no engine "${unknown}". Use ${ENGINES.join(' or ')}.`);

  if (values.json && values.markdown) fail('Choose one of --json and --markdown.');
  const format = values.json ? 'json' : values.markdown ? 'markdown' : 'text';

  const unmatched = filters.find((filter) => !caseNames.some((name) => name.includes(filter)));
  if (unmatched) fail(`No case matches "${unmatched}". The cases are: ${caseNames.join(', ')}.`);
  const names = caseNames.filter(
    (name) => filters.length === 0 || filters.some((filter) => name.includes(filter)),
  );
  return { names, engines, repeats, format };
}
