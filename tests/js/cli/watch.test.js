import assert from 'node:assert/strict';
import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Background } from '../support/background.js';
import { cli } from '../support/modules.js';
import { Project } from '../support/project.js';

/** A module whose one event has the name that the macro NAME gives. */
const game = (top) => `#include <tickwire.h>
${top}
TW_EVENT(Named, NAME);
TW_MODULE(world) { tw_declare(world, Named); }
`;
const named = (name) => `#define NAME "edit.${name}"\n`;

function startWatching(t, project, ...more) {
  const args = [cli, 'build', 'src/game.c', '--out', 'build', '--watch', ...more];
  return new Background(t, process.execPath, args, { cwd: project.path });
}

test('saving a source, or any header that it includes, rebuilds', async (t) => {
  const project = new Project({
    'src/game.c': game('#include "outer.h"'),
    'src/outer.h': '#include <inner #1 $.h>',
    'my headers/inner #1 $.h': named('first'),
  });
  const watcher = startWatching(t, project, '-I', 'my headers');
  async function builds(name) {
    await watcher.prints(/Built build.game\.js/);
    assert.match(project.read('build/game.js'), new RegExp(`edit\\.${name}`));
  }
  await builds('first');

  for (const name of ['renamed', 'again']) {
    project.write({ draft: named(name) });
    renameSync(join(project.path, 'draft'), join(project.path, 'my headers/inner #1 $.h'));
    await builds(name);
  }

  project.write({ 'src/game.c': game('#include "later/name.h"') });
  await watcher.prints(/'later\/name\.h' file not found/);
  project.write({ 'src/later/name.h': named('later') });
  await builds('later');
});

test("Emscripten's headers are watched too", async (t) => {
  const project = new Project({ 'src/game.c': game('#include "name.h"') });
  const watcher = startWatching(t, project, '--toolchain', 'emscripten');
  await watcher.prints(/'name\.h' file not found/);
  project.write({ 'src/name.h': named('found') });
  await watcher.prints(/Built/);
  assert.match(project.read('build/game.js'), /edit\.found/);
});

test('an error shows as the compiler printed it, and the last good module stays', async (t) => {
  const project = new Project({
    'src/game.c': game('#include "name.h"'),
    'src/name.h': named('good'),
  });
  const watcher = startWatching(t, project);
  await watcher.prints(/Built/);
  const good = project.read('build/game.js');

  project.write({ 'src/name.h': `${named('bad')}int lives = nine;\n` });
  await watcher.prints(/name\.h:2:13: error: .*'nine'\n.*int lives = nine;\n.*\^/);
  project.write({ 'src/name.h': '#error unfinished' });
  await watcher.prints(/error: unfinished/);
  project.write({ 'src/name.h': named('mended') });
  rmSync(join(project.path, 'src/game.c'));
  await watcher.prints(/no such file or directory: 'src\/game\.c'/);
  assert.equal(project.read('build/game.js'), good);

  project.write({ 'src/game.c': game('#include "name.h"') });
  await watcher.prints(/Built/);
  assert.match(project.read('build/game.js'), /edit\.mended/);
});

const node = (script) => ['--', process.execPath, '-e', script];

test('a command starts once there is a module, and its end ends the watching', async (t) => {
  const project = new Project({
    'src/game.c': game('#include "name.h"'),
    'src/name.h': '#error no',
  });
  const watcher = startWatching(
    t,
    project,
    ...node('fs.statSync("build/game.js"); process.exit(7)'),
  );
  await watcher.prints(/error: no[^]*Watching/);
  assert.ok(!existsSync(join(project.path, 'build')));
  project.write({ 'src/name.h': named('mended') });
  assert.equal(await watcher.ended, 7);
});

test('the command runs once, and ends with the watcher', async (t) => {
  const project = new Project({ 'src/game.c': game(named('first')) });
  const watcher = startWatching(
    t,
    project,
    ...node('console.log("Up"); setInterval(() => {}, 1e3)'),
  );
  await watcher.prints(/Up/);
  project.write({ 'src/game.c': game(named('second')) });
  await watcher.prints(/Built[^]*Watching/);
  watcher.child.kill('SIGTERM');
  assert.equal(await watcher.ended, 143);
  assert.equal(watcher.output.match(/Up/g).length, 1);
});
