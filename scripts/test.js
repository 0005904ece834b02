// `npm test` runs every part. `npm test -- js lint` runs some, and `npm test -- FILE` one file.
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { buildDemos } from './demos.js';
import { installCurrentNode, installPackages, installTools } from './install.js';
import { eslint, fail, inBatches, prettier, root, run, runNode, runNpm, tsc } from './processes.js';
import { sourceFiles } from './source-files.js';

const jobs = String(availableParallelism());

function nodeTest(files, concurrency, { node = process.execPath, env } = {}) {
  const options = ['--test', '--test-reporter=spec', `--test-concurrency=${concurrency}`];
  run(node, [...options, ...files], { env: { ...process.env, ...env } });
}

function testPreset(preset, { only, except } = {}) {
  run('cmake', ['--preset', preset, '--log-level=WARNING']);
  run('cmake', ['--build', '--preset', preset, '--parallel', jobs, '--target', only ?? 'all']);
  const filter = except ? ['--exclude-regex', except] : ['--tests-regex', only ?? '.'];
  run('ctest', ['--preset', preset, '--parallel', jobs, ...filter]);
}

function testC() {
  testPreset('native');
  // Only clang checks the type of each indirect call. These two are slow, and add no kind of call.
  testPreset('native-tsan', { except: 'allocation_test|entity_test' });
  testPreset('emscripten-threads', { only: 'parallel_test' });
}

function testJs(files = sourceFiles('tests/js/*.test.js')) {
  nodeTest(files, jobs);
}

function testBrowsers(files = sourceFiles('tests/browser/*.test.js')) {
  buildDemos();
  nodeTest(files, 1);
}

function testMultiplayer(files = sourceFiles('tests/multiplayer/*.test.js')) {
  buildDemos();
  nodeTest(files, jobs);
  // Those that take their Colyseus from support/ run again, on its current line.
  const usesEitherLine = /support\/(colyseus|counter|linked)\.js/;
  const again = files.filter((file) => usesEitherLine.test(readFileSync(join(root, file), 'utf8')));
  const current = { node: installCurrentNode(), env: { COLYSEUS_LINE: 'current' } };
  if (again.length > 0) nodeTest(again, jobs, current);
}

function tidy(files, compileOptions) {
  // Without carets, clang does not count the warnings that it hid in system headers.
  const command = ['clang-tidy-19', '--quiet', '--extra-arg=-fno-caret-diagnostics', '{}'];
  run('xargs', ['-0', '-P', jobs, '-I', '{}', ...command, ...compileOptions], {
    input: files.join('\0'),
    stdio: ['pipe', 'inherit', 'inherit'],
  });
}

function lint() {
  for (const files of inBatches(sourceFiles('*.c', '*.h'))) {
    run('clang-format-19', ['--dry-run', '--Werror', ...files]);
  }
  runNode(prettier, ['--check', '.']);
  runNode(eslint, ['--config', 'scripts/lint/eslint.config.js']);
  buildDemos();
  for (const project of sourceFiles('web/*tsconfig.json')) {
    runNode(tsc, ['--project', project]);
  }
  run('cmake', ['--preset', 'wasi', '--log-level=WARNING']);
  tidy(sourceFiles('src/*.c'), ['-p', 'build/wasi']);
  const needEmscripten = [':!examples/emscripten-app/main.c', ':!tests/js/fixtures/app/main.c'];
  const needsBox2d = ':!bench/edit-loop/physics.c';
  // The pool has threads only where the platform does, so it is checked both ways.
  const native = [
    'src/world/pool.c',
    ...sourceFiles('*.c', ':!src', ...needEmscripten, needsBox2d),
  ];
  tidy(native, ['--', '-std=gnu11', '-Isrc', '-Isrc/include']);
}

const parts = {
  c: { test: testC, tools: ['cc', 'sanitizers', 'emscripten', 'cmake', 'make'], packages: [] },
  js: {
    test: testJs,
    tools: ['wasi', 'emscripten', 'cc', 'clang', 'cmake', 'make', 'jsc', 'chromium'],
    packages: ['.', 'tests', 'tests/multiplayer/current'],
  },
  browser: {
    test: testBrowsers,
    tools: ['wasi', 'emscripten', 'cc', 'cmake', 'make', 'chromium', 'firefox'],
    packages: ['.', 'tests', 'web'],
  },
  multiplayer: {
    test: testMultiplayer,
    tools: ['wasi', 'chromium', 'redis'],
    packages: ['.', 'tests', 'tests/multiplayer/current', 'web'],
  },
  lint: {
    test: lint,
    tools: ['wasi', 'cc', 'cmake', 'make', 'clangFormat', 'clangTidy'],
    packages: ['.', 'web', 'scripts/lint'],
  },
};

function select(name) {
  if (Object.hasOwn(parts, name)) return { ...parts[name], name };
  const part = /^tests\/(js|browser|multiplayer)\/.*\.test\.js$/.exec(name)?.[1];
  if (!part) fail(`"${name}" is neither a test file nor one of: ${Object.keys(parts).join(', ')}.`);
  return { ...parts[part], name, files: [name] };
}

const names = process.argv.slice(2);
const selected = (names.length > 0 ? names : Object.keys(parts)).map(select);
const packages = selected.flatMap((part) => part.packages);
installTools(['git', ...selected.flatMap((part) => part.tools)]);
installPackages(packages);
if (packages.includes('.')) runNpm('run --silent prepare');

for (const { name, test, files } of selected) {
  console.log(`\n== ${name}`);
  test(files);
}
console.log(`\nPassed: ${selected.map((part) => part.name).join(', ')}.`);
