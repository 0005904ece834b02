import { dirname, join } from 'node:path';
import { filesOf } from './cases.js';
import { output } from './programs.js';

const built = new Set();

/** Builds a case's `module.c`, if it has one, with the command that users have. */
export function buildModule(spec) {
  const [source] = filesOf(spec, 'module.c');
  if (!source || built.has(source)) return;
  const out = join(dirname(source), 'build');
  output(process.execPath, ['dist/cli/main.js', 'build', source, '--out', out]);
  built.add(source);
}
