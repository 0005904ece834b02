// The checkout, as last built, is packed and installed once for all the test files.
import { createHash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { join } from 'node:path';
import { sourceFiles } from '../../../scripts/source-files.js';
import { root } from './modules.js';
import { Project } from './project.js';

function contentKey() {
  const built = readdirSync(join(root, 'dist'), { recursive: true })
    .filter((file) => /\.(js|ts|wasm)$/.test(file))
    .map((file) => join('dist', file));
  const hash = createHash('sha256');
  for (const file of [...sourceFiles(':!tests', ':!web', ':!bench'), ...built].sort()) {
    hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  }
  return hash.digest('hex').slice(0, 16);
}

const copy = (from, to) => cpSync(from, to, { recursive: true, verbatimSymlinks: true });

const shared = join(root, 'build/test-package', contentKey());

/** A lasting copy of the Project that `make` returns. It is made again when the package changes. */
export function sharedFolder(name, make) {
  const destination = join(shared, name);
  if (existsSync(destination)) return destination;
  const { path } = make();
  mkdirSync(shared, { recursive: true });
  const draft = mkdtempSync(`${destination}-`);
  copy(path, draft);
  try {
    renameSync(draft, destination);
  } catch (error) {
    // Another test file may have got there first.
    if (!existsSync(destination)) throw error;
    rmSync(draft, { recursive: true });
  }
  return destination;
}

const installed = sharedFolder('installed', () => {
  const project = new Project();
  const report = project.run('npm', ['pack', root, '--json', '--ignore-scripts']);
  const [{ filename, files }] = Object.values(JSON.parse(report));
  renameSync(join(project.path, filename), join(project.path, 'tickwire.tgz'));
  project.install('./tickwire.tgz');
  project.write({ 'files.json': JSON.stringify(files.map((file) => file.path)) });
  return project;
});

export const tarball = join(installed, 'tickwire.tgz');

/** The paths in the tarball. */
export const files = JSON.parse(readFileSync(join(installed, 'files.json'), 'utf8'));

/** A project of these files in which the tarball is installed. */
export function installedProject(sources) {
  const project = new Project(sources);
  for (const name of ['tickwire.tgz', 'package.json', 'node_modules']) {
    copy(join(installed, name), join(project.path, name));
  }
  return project;
}
