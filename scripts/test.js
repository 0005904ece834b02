// `npm test` runs every part. `npm test -- js lint` runs some, and `npm test -- FILE` one file.
import { availableParallelism } from 'node:os';
import { buildDemos } from './demos.js';
import { installPackages, installTools } from './install.js';
import { fail, run } from './processes.js';
import { sourceFiles } from './source-files.js';

const jobs = String(availableParallelism());

function nodeTest(files, concurrency) {
  const options = ['--test', '--test-reporter=spec', `--test-concurrency=${concurrency}`];
  run(process.execPath, [...options, ...files]);
}

function testC() {
  run('cmake', ['--preset', 'native', '--log-level=WARNING']);
  run('cmake', ['--build', '--preset', 'native', '--parallel', jobs]);
  run('ctest', ['--preset', 'native', '--parallel', jobs]);
}

function testJs(files = sourceFiles('tests/js/*.test.js')) {
  nodeTest(files, jobs);
}

function testBrowsers(files = sourceFiles('tests/browser/*.test.js')) {
  buildDemos();
  nodeTest(files, 1);
}

function lint() {
  run('clang-format-19', ['--dry-run', '--Werror', ...sourceFiles('*.c', '*.h')]);
  run('scripts/lint/node_modules/.bin/prettier', ['--check', '.']);
  run('scripts/lint/node_modules/.bin/eslint', ['--config', 'scripts/lint/eslint.config.js']);
  buildDemos();
  for (const project of sourceFiles('web/*tsconfig.json')) {
    run('node_modules/.bin/tsc', ['--project', project]);
  }
  run('cmake', ['--preset', 'wasi', '--log-level=WARNING']);
  run('clang-tidy-19', ['--quiet', '-p', 'build/wasi', ...sourceFiles('src/*.c')]);
}

const parts = {
  c: { test: testC, tools: ['cc', 'cmake', 'make'], packages: [] },
  js: {
    test: testJs,
    tools: ['wasi', 'emscripten', 'cc', 'cmake', 'make'],
    packages: ['.', 'tests'],
  },
  browser: {
    test: testBrowsers,
    tools: ['wasi', 'chromium', 'firefox'],
    packages: ['.', 'tests', 'web'],
  },
  lint: {
    test: lint,
    tools: ['wasi', 'cmake', 'make', 'clangFormat', 'clangTidy'],
    packages: ['.', 'web', 'scripts/lint'],
  },
};

function select(name) {
  if (Object.hasOwn(parts, name)) return { ...parts[name], name };
  const part = /^tests\/(js|browser)\/.*\.test\.js$/.exec(name)?.[1];
  if (!part) fail(`"${name}" is neither a test file nor one of: ${Object.keys(parts).join(', ')}.`);
  return { ...parts[part], name, files: [name] };
}

const names = process.argv.slice(2);
const selected = (names.length > 0 ? names : Object.keys(parts)).map(select);
const packages = selected.flatMap((part) => part.packages);
installTools(['git', ...selected.flatMap((part) => part.tools)]);
installPackages(packages);
if (packages.includes('.')) run('npm', ['run', '--silent', 'prepare']);

for (const { name, test, files } of selected) {
  console.log(`\n== ${name}`);
  test(files);
}
console.log(`\nPassed: ${selected.map((part) => part.name).join(', ')}.`);
