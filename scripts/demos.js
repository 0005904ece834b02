import { copyFileSync, existsSync, readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import { root, runNode } from './processes.js';

/** The folders of web/ that hold a page. */
export function demoNames() {
  const web = join(root, 'web');
  return readdirSync(web).filter((name) => existsSync(join(web, name, 'index.html')));
}

/**
 * Builds each demo's C for what runs without Vite: web/NAME/build/NAME.js for servers and tests, and
 * the types of NAME.c for tsc. What is in web/NAME/native/ is left to CMake.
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
    copyFileSync(join(root, out, `${name}.d.ts`), join(root, folder, `${name}.d.c.ts`));
  }
}
