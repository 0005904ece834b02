// Reports which lines of src/ the C tests reach. `npm run coverage -- FILE` shows one file's lines.
import { readdirSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';
import { installTools } from './install.js';
import { root, run } from './processes.js';
import { sourceFiles } from './source-files.js';

const jobs = String(availableParallelism());
const build = join(root, 'build/coverage');
const profiles = join(build, 'profiles');
const merged = join(build, 'merged.profdata');

installTools(['sanitizers', 'coverage', 'cmake', 'make']);
run('cmake', ['--preset', 'coverage', '--log-level=WARNING']);
run('cmake', ['--build', build, '--parallel', jobs]);
rmSync(profiles, { recursive: true, force: true });
run('ctest', ['--test-dir', build, '--parallel', jobs, '--output-on-failure'], {
  env: { ...process.env, LLVM_PROFILE_FILE: join(profiles, '%p.profraw') },
});
const raw = readdirSync(profiles).map((name) => join(profiles, name));
run('llvm-profdata-19', ['merge', '-o', merged, ...raw]);

const programs = [
  ...sourceFiles('tests/c/*_test.c').map((file) => join(build, basename(file, '.c'))),
  join(build, 'tests/fuzz/rerun_schema'),
];
const files = process.argv.slice(2);
run('llvm-cov-19', [
  ...(files.length > 0
    ? ['show']
    : ['report', '--show-region-summary=false', '--show-branch-summary=false']),
  `--instr-profile=${merged}`,
  ...programs.flatMap((program) => ['--object', program]),
  '--sources',
  ...(files.length > 0 ? files : ['src']),
]);
