import { existsSync, readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import { root, runNode } from './processes.js';

/** The folders of web/ that hold a page. */
export function demoNames() {
  const web = join(root, 'web');
  return readdirSync(web).filter((name) => existsSync(join(web, name, 'index.html')));
}

/**
 * Builds each demo's C into web/NAME/build/, named NAME.js if the demo has a NAME.c. What is in
 * web/NAME/native/ is left to CMake.
 */
export function buildDemos() {
  for (const name of demoNames()) {
    const folder = join('web', name);
    const sources = readdirSync(join(root, folder), { recursive: true })
      .filter((file) => file.endsWith('.c') && !file.startsWith(`native${sep}`))
      .sort()
      .sort((a, b) => (b === `${name}.c`) - (a === `${name}.c`))
      .map((file) => join(folder, file));
    if (sources.length === 0) continue;
    const out = join(folder, 'build');
    runNode('dist/cli/main.js', ['build', ...sources, '--out', out]);
  }
}
