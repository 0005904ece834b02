import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { packageRoot } from './core-sources.js';

const manifestIn = (folder: string) =>
  JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

export const version: string = manifestIn(packageRoot).version;

/** What to put in `dependencies` to get this Tickwire: from a clone, a tarball, git or the registry. */
export function ownSpec(): string {
  const modules = dirname(packageRoot);
  if (basename(modules) !== 'node_modules') return `file:${resolve(packageRoot)}`;
  // npx, too, installs into a folder whose package.json says what was asked for.
  const owner = dirname(modules);
  const asked = existsSync(join(owner, 'package.json')) ? manifestIn(owner) : {};
  const spec: string = { ...asked.devDependencies, ...asked.dependencies }.tickwire ?? '';
  if (spec.startsWith('file:')) return `file:${resolve(owner, spec.slice('file:'.length))}`;
  return spec.includes('/') ? spec : `^${version}`;
}
