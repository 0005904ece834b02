import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { cli, root } from '../support/modules.js';
import { installedProject } from '../support/package.js';
import { Project } from '../support/project.js';

const init = (project, ...args) => project.attempt(process.execPath, [cli, 'init', ...args]);
const manifestOf = (project, folder) => JSON.parse(project.read(join(folder, 'package.json')));

for (const [folder, name] of [
  ['My Game', 'my-game'],
  ["games/_Zoë's $café 2!/", 'zoe-s-cafe-2'],
  ['ゲーム', 'tickwire-game'],
  ['Tickwire', 'tickwire-game'],
]) {
  test(`${folder} becomes the package ${name}, and the printed command enters it`, () => {
    const project = new Project();
    const { stdout } = init(project, folder);
    const [, enter] = /(cd .*)\n {2}npm install\n {2}npm run dev\n/.exec(stdout);
    assert.equal(JSON.parse(project.run('sh', ['-c', `${enter} && cat package.json`])).name, name);
  });
}

test('a new repository counts as empty, and the current folder needs no cd', () => {
  const project = new Project({ '.git/HEAD': '' });
  assert.match(init(project, '.').stdout, /Next:\n\n {2}npm install/);
  assert.deepEqual(readdirSync(project.path), [
    '.git',
    '.gitignore',
    'index.html',
    'jsconfig.json',
    'package.json',
    'src',
    'test',
    'vite.config.js',
  ]);
});

test('a folder that has files is refused and left alone', () => {
  const project = new Project({ 'game/index.html': 'mine' });
  const { status, stderr } = init(project, 'game');
  assert.equal(status, 1);
  assert.match(stderr, /game already has files, such as index\.html/);
  assert.deepEqual(readdirSync(join(project.path, 'game')), ['index.html']);
  assert.equal(project.read('game/index.html'), 'mine');
});

test('the project depends on the Tickwire that made it', () => {
  const project = installedProject();
  const { version } = manifestOf(project, 'node_modules/tickwire');
  const git = 'git+https://example.com/tickwire.git#v1';
  [
    ['file:tickwire.tgz', `file:${join(project.path, 'tickwire.tgz')}`],
    [git, git],
    ['latest', `^${version}`],
  ].forEach(([asked, written], index) => {
    project.write({ 'package.json': JSON.stringify({ dependencies: { tickwire: asked } }) });
    project.run('node_modules/.bin/tickwire', ['init', `game${index}`]);
    assert.equal(manifestOf(project, `game${index}`).dependencies.tickwire, written);
  });

  init(project, 'from-clone');
  assert.equal(manifestOf(project, 'from-clone').dependencies.tickwire, `file:${resolve(root)}`);
});
