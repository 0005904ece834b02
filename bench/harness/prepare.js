// Installs the peers, and builds the cases named: native sides, and modules with the users' CLI.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { installPackages, installTools } from '../../scripts/install.js';
import { root, run } from '../../scripts/processes.js';
import { buildNativeSides } from './native.js';

installPackages(['.', 'bench']);
installTools(['wasi']);
run('npm', ['run', '--silent', 'prepare']);

for (const name of process.argv.slice(2)) {
  await buildNativeSides(name);
  const folder = join(root, 'bench/cases', name);
  const source = join(folder, 'module.c');
  if (!existsSync(source)) continue;
  run(process.execPath, ['dist/cli/main.js', 'build', source, '--out', join(folder, 'build')]);
}
