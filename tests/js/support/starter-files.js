// What `tickwire init` writes from the tarball, with Vite from npm, made once for all the test files.
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { installedProject, sharedFolder } from './package.js';

/** Holds the folders `js` and `c`, and in `packages` the node_modules of either. */
export const starters = sharedFolder('starters', () => {
  const origin = installedProject();
  origin.run('npx', ['--no', 'tickwire', 'init', 'js']);
  origin.run('npx', ['--no', 'tickwire', 'init', 'c', '--c']);
  // The two ask for the same packages, so one install serves both.
  origin.run('npm', ['--prefix', 'c', 'install', '--prefer-offline', '--no-audit']);
  renameSync(join(origin.path, 'c/node_modules'), join(origin.path, 'packages'));
  return origin;
});
