import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  rmSync,
  truncateSync,
  utimesSync,
} from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { cli } from '../support/modules.js';
import { Project } from '../support/project.js';

const sdk = process.env.WASI_SDK_PATH;
const clang = sdk ? `'${sdk}/bin/clang'` : 'clang-19 --target=wasm32-wasi --sysroot=/usr';

/** A compiler that notes each of the project's sources that it reads, and then runs `after.sh`. */
const tools = new Project({
  'bin/clang': `#!/bin/sh
${clang} "$@" || exit
for arg; do case "$arg" in game.c | other.c) echo "$arg" >> compiled; [ ! -e after.sh ] || . ./after.sh ;; esac; done
`,
});
chmodSync(join(tools.path, 'bin/clang'), 0o755);
const env = { WASI_SDK_PATH: tools.path, XDG_CACHE_HOME: tools.path };
const cache = (...names) => join(tools.path, 'tickwire', ...names);

const named = (name) => `#define NAME "edit.${name}"\n`;
const GAME = `#include <tickwire.h>
#include "outer.h"
TW_EVENT(Named, NAME);
TW_MODULE(world) { tw_declare(world, Named); }
`;
const ARGS = [cli, 'build', 'game.c', 'other.c', '--debug', '-Inear', '-Ifar'];

class Game extends Project {
  constructor(files) {
    super({
      'game.c': GAME,
      'other.c': 'int lives;',
      'outer.h': '#include <names/inner.h>',
      'far/names/inner.h': named('first'),
      ...files,
    });
  }

  /** Returns the sources that had to be compiled, and the name that the module's event has. */
  build(...more) {
    this.write({ compiled: '' });
    this.run(process.execPath, [...ARGS, '--out', 'build', ...more], env);
    return [this.read('compiled').split('\n').filter(Boolean).sort(), this.eventIn('build')];
  }

  eventIn(out) {
    return /edit\.(\w+)/.exec(this.read(`${out}/game.js`))[1];
  }
}

const BOTH = ['game.c', 'other.c'];

test('only a source whose text or headers changed is compiled again', () => {
  const game = new Game();
  assert.deepEqual(game.build(), [BOTH, 'first']);
  const built = game.read('build/game.js');
  game.write({ 'game.c': GAME });
  assert.deepEqual(game.build(), [[], 'first']);
  assert.equal(game.read('build/game.js'), built);

  game.write({ 'other.c': 'int score;' });
  assert.deepEqual(game.build(), [['other.c'], 'first']);
  game.write({ 'far/names/inner.h': named('later') });
  assert.deepEqual(game.build(), [['game.c'], 'later']);
});

test('each set of flags has its own objects', () => {
  const game = new Game({ 'outer.h': '' });
  assert.deepEqual(game.build('-DNAME="edit.one"'), [BOTH, 'one']);
  assert.deepEqual(game.build('--cflag', '-DNAME="edit.two"'), [BOTH, 'two']);
  assert.deepEqual(game.build('-DNAME="edit.one"'), [[], 'one']);
});

test('projects whose files have the same names do not share objects', () => {
  const games = [new Game(), new Game({ 'far/names/inner.h': named('second') })];
  assert.deepEqual(
    games.map((game) => game.build()[1]),
    ['first', 'second'],
  );
});

test('a new header that hides another is noticed, and so is its removal', () => {
  const game = new Game();
  game.build();
  game.write({ 'near/names/inner.h': named('nearer') });
  assert.deepEqual(game.build(), [['game.c'], 'nearer']);
  rmSync(join(game.path, 'near'), { recursive: true });
  assert.deepEqual(game.build(), [['game.c'], 'first']);
});

test('headers under -isystem count too', () => {
  const game = new Game({ 'outer.h': '#include <vendor.h>', 'vendor/vendor.h': named('old') });
  const flags = ['--cflag', '-isystem', '--cflag', 'vendor'];
  game.build(...flags);
  game.write({ 'vendor/vendor.h': named('new') });
  assert.deepEqual(game.build(...flags), [['game.c'], 'new']);
});

test('a save during a compile is not lost', () => {
  const game = new Game({
    'after.sh': '[ "$arg" != game.c ] || { cp saved.h far/names/inner.h; rm after.sh; }',
    'saved.h': named('saved'),
  });
  assert.equal(game.build()[1], 'first');
  assert.deepEqual(game.build(), [['game.c'], 'saved']);
});

test('a warning shows again when its object comes from the cache', () => {
  const game = new Game({ 'other.c': 'static int unused;' });
  game.build();
  game.write({ compiled: '' });
  const { stderr } = game.attempt(process.execPath, [...ARGS, '--out', 'build'], env);
  assert.match(stderr, /other\.c:1:12: warning: unused variable/);
  assert.equal(game.read('compiled'), '');
});

test('an entry that is cut short is compiled again', () => {
  const game = new Game();
  game.build();
  for (const name of readdirSync(cache('objects'))) truncateSync(cache('objects', name), 100);
  assert.deepEqual(game.build(), [BOTH, 'first']);
  assert.deepEqual(game.build(), [[], 'first']);
});

test('builds at the same time share the cache', async () => {
  const game = new Game();
  const outs = ['a', 'b', 'c', 'd'];
  const options = { cwd: game.path, env: { ...process.env, ...env } };
  await Promise.all(
    outs.map((out) => promisify(execFile)(process.execPath, [...ARGS, '--out', out], options)),
  );
  assert.deepEqual(game.build(), [[], 'first']);
  for (const out of outs) assert.equal(game.read(`${out}/game.js`), game.read('build/game.js'));
});

test('past 256 MiB, the objects that were used longest ago go', () => {
  for (const day of [1, 2, 3]) {
    tools.write({ [`tickwire/objects/day ${day}`]: '' });
    truncateSync(cache('objects', `day ${day}`), 100 * 2 ** 20);
    utimesSync(cache('objects', `day ${day}`), day * 86400, day * 86400);
  }
  const game = new Game();
  game.build();
  const kept = readdirSync(cache('objects')).filter((name) => name.startsWith('day'));
  assert.deepEqual(kept, ['day 2', 'day 3']);
  assert.deepEqual(game.build(), [[], 'first']);
});

test('past 16 cores, those that were used longest ago go', () => {
  const project = new Project({ 'game.c': '', 'bin/clang': '#!/bin/sh\n[ "$1" = --version ]' });
  chmodSync(join(project.path, 'bin/clang'), 0o755);
  const cores = Array.from({ length: 16 }, (_, i) => join(project.path, `tickwire/cores/${i}`));
  cores.forEach((core, i) => {
    mkdirSync(core, { recursive: true });
    utimesSync(core, i, i);
  });
  const own = { WASI_SDK_PATH: project.path, XDG_CACHE_HOME: project.path };
  const { stderr } = project.attempt(process.execPath, [cli, 'build', 'game.c', '-o', 'out'], own);
  assert.match(stderr, /core did not compile/);
  assert.deepEqual(cores.filter(existsSync), cores.slice(1));
});
