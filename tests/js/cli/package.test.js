import assert from 'node:assert/strict';
import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { findProgram } from '../../../scripts/processes.js';
import { sourceFiles } from '../../../scripts/source-files.js';
import { root, toolchains } from '../support/modules.js';
import { files, installedProject, tarball } from '../support/package.js';
import { Project } from '../support/project.js';
import { cExample, jsExample } from '../support/readme.js';

/** An environment with what npm and git need on PATH, and no C compiler. */
function withoutCompilers() {
  const { path } = new Project();
  for (const name of ['node', 'npm', 'git', 'sh', 'basename', 'sed', 'uname']) {
    symlinkSync(findProgram(name), join(path, name));
  }
  return { PATH: path, WASI_SDK_PATH: '' };
}

/** A repository of the checkout as it stands, so that uncommitted changes are tested too. */
function gitUrl() {
  const repository = new Project();
  for (const file of sourceFiles()) cpSync(join(root, file), join(repository.path, file));
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  repository.run('git', ['init']);
  repository.run('git', ['add', '.']);
  repository.run('git', [...identity, 'commit', '--no-gpg-sign', '--message', 'Copy']);
  return `git+${pathToFileURL(repository.path)}`;
}

test('the package holds what users need, and no tests, demos or build state', () => {
  for (const file of ['LICENSE', 'dist/index.d.ts', 'dist/core.wasm', 'src/include/tickwire.h']) {
    assert.ok(files.includes(file), file);
  }
  const strays = files.filter((file) => /^(tests|web|bench|build)\/|tsbuildinfo/.test(file));
  assert.deepEqual(strays, []);
});

const checker = (name) => join(root, 'tests/node_modules/.bin', name);

test('publint finds nothing wrong', () => {
  assert.match(new Project().run(checker('publint'), [tarball, '--strict']), /All good/);
});

test('TypeScript finds the types of every entry point', () => {
  const args = [tarball, '--profile', 'esm-only', '--exclude-entrypoints', 'core.wasm'];
  assert.match(new Project().run(checker('attw'), args), /tickwire\/sim/);
});

function installFromGit(sources, env) {
  const project = new Project(sources);
  project.install(gitUrl(), env);
  return project;
}

for (const [origin, install] of [
  ['npm pack', installedProject],
  ['a git URL', installFromGit],
]) {
  describe(`installed from ${origin}`, () => {
    const noCompiler = withoutCompilers();
    const sources = { 'js-only.js': jsExample.js, 'game.c': cExample.c, 'with-c.js': cExample.js };
    let project;
    before(() => (project = install(sources, noCompiler)));

    test("the README's JS example runs with no C compiler", () => {
      assert.equal(project.run('node', ['js-only.js'], noCompiler), jsExample.output);
    });

    for (const toolchain of toolchains) {
      test(`the README's C example builds with ${toolchain} and runs`, () => {
        const args = ['build', 'game.c', '--out', 'build', '--toolchain', toolchain];
        project.run('npx', ['--no', 'tickwire', ...args]);
        assert.equal(project.run('node', ['with-c.js']), cExample.output);
      });
    }
  });
}
