// What each name after `npm test --` stands for.
import { basename } from 'node:path';
import { fail } from '../processes.js';
import { sourceFiles } from '../source-files.js';

/** Each area is a folder of tests/js, and these programs of tests/c. */
const AREAS = {
  bus: ['bus', 'failing_post', 'handler', 'order', 'reader', 'stored_events', 'unlisten'],
  schema: ['schema'],
  world: ['blocks', 'creation', 'entity', 'math', 'parallel', 'query', 'random', 'system'],
  runtime: ['allocation', 'memory', 'validate'],
  sim: ['cards', 'format', 'model', 'saves', 'simulation', 'state', 'tick_runs'],
  rollback: [],
  debug: [],
  cli: [],
  project: [],
};

/** What `quick` leaves out of tests/c and tests/js. */
const NOT_QUICK = [
  // These run compilers.
  /\/(cli|project)\/|attach|debug-build|determinism|mistakes|react|recordings-traps|\/types/,
  // These repeat something many times.
  /allocation|damage|memory|model|properties|secrecy|soak|growth|limits|math|recordings|reload/,
  /entity_test|parallel_test|\/fuzz\/|rollback\/(desync|network|packets)/,
];

function listGroups() {
  const inFolder = (folder) => sourceFiles(`tests/${folder}/*.test.js`);
  const parts = {
    c: sourceFiles('tests/c/*_test.c', 'tests/fuzz/rerun.c'),
    js: inFolder('js'),
    browser: inFolder('browser'),
    multiplayer: inFolder('multiplayer'),
    lint: ['lint'],
  };
  const areas = Object.entries(AREAS).map(([area, programs]) => [
    area,
    [
      ...parts.c.filter((file) => programs.includes(basename(file, '_test.c'))),
      ...parts.js.filter((file) => file.startsWith(`tests/js/${area}/`)),
    ],
  ]);
  const quick = [...parts.c, ...parts.js].filter(
    (file) => !NOT_QUICK.some((pattern) => pattern.test(file)),
  );
  return { all: Object.values(parts).flat(), quick, ...parts, ...Object.fromEntries(areas) };
}

/** The test files that the names stand for, and 'lint' if they ask for that. */
export function select(names) {
  const groups = listGroups();
  const selected = (names.length > 0 ? names : ['all']).flatMap((name) => {
    if (Object.hasOwn(groups, name)) return groups[name];
    if (groups.all.includes(name)) return name;
    return fail(`"${name}" is neither a test file nor one of: ${Object.keys(groups).join(', ')}.`);
  });
  return [...new Set(selected)];
}
