// The linters, as jobs for scripts/test/queue.js.
import { eslint, inBatches, prettier, tsc } from '../processes.js';
import { sourceFiles } from '../source-files.js';
import { demos, packages } from '../test/setup.js';

const node = process.execPath;

const wasiCommands = {
  name: 'configure the wasi preset',
  steps: [['cmake', '--preset', 'wasi', '--log-level=WARNING']],
  tools: ['wasi', 'cmake', 'make'],
};

/** Nearly all of clang-tidy's time is its analyzer's, so small jobs cost no more than one large. */
function tidyJobs(platform, files, compileOptions, needs) {
  // Without carets, clang does not count the warnings that it hid in system headers.
  const tidy = ['clang-tidy-19', '--quiet', '--extra-arg=-fno-caret-diagnostics'];
  return files.map((file) => ({
    name: `clang-tidy ${file}, ${platform}`,
    steps: [[...tidy, file, ...compileOptions]],
    // Huge pages save the analyzer a tenth of its time.
    env: { GLIBC_TUNABLES: 'glibc.malloc.hugetlb=1' },
    tools: ['cc', 'clangTidy'],
    needs,
  }));
}

function nativeFiles() {
  const needEmscripten = [':!examples/emscripten-app/main.c', ':!tests/js/fixtures/app/main.c'];
  const needsBox2d = ':!bench/edit-loop/physics.c';
  // The pool has threads only where the platform does, so it is checked both ways.
  return ['src/world/pool.c', ...sourceFiles('*.c', ':!src', ...needEmscripten, needsBox2d)];
}

const inSteps = (command, files) => inBatches(files).map((batch) => [...command, ...batch]);

export function lintJobs() {
  return [
    {
      name: 'prettier',
      steps: inSteps(
        [node, prettier, '--check', '--ignore-unknown', '--log-level=warn'],
        sourceFiles(),
      ),
      needs: [packages.lint],
    },
    {
      name: 'eslint',
      steps: [[node, eslint, '--config', 'scripts/lint/eslint.config.js']],
      needs: [packages.lint],
    },
    {
      name: 'clang-format',
      steps: inSteps(['clang-format-19', '--dry-run', '--Werror'], sourceFiles('*.c', '*.h')),
      tools: ['clangFormat'],
    },
    ...sourceFiles('web/*tsconfig.json').map((project) => ({
      name: `tsc ${project}`,
      steps: [[node, tsc, '--project', project]],
      needs: [packages.web, demos],
    })),
    ...tidyJobs('native', nativeFiles(), ['--', '-std=gnu11', '-Isrc', '-Isrc/include']),
    ...tidyJobs('wasi', sourceFiles('src/*.c'), ['-p', 'build/wasi'], [wasiCommands]),
  ];
}
