import assert from 'node:assert/strict';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Background } from '../support/background.js';
import { cli } from '../support/modules.js';
import { Project } from '../support/project.js';

/** Writes empty objects, and finishes each stage only once the test has made a file of its name. */
const slowCompiler = `#!/bin/sh
case "$*" in
  --version) exit 0 ;;
  *-Isrc/include*) stage=core ;;
  *" -c "*) stage=game ;;
  *) stage=link ;;
esac
until [ -e "$WASI_SDK_PATH/$stage" ]; do sleep 0.05; done
[ $stage = link ] && echo 'The linker gave up' >&2 && exit 1
for output; do :; done
: > "$output"
[ $stage = core ] || echo 'module: game.c' > "$output.d"
`;

function startBuild(t, ...nodeOptions) {
  const project = new Project({ 'game.c': '', 'bin/clang': slowCompiler });
  chmodSync(join(project.path, 'bin/clang'), 0o755);
  const args = [...nodeOptions, cli, 'build', 'game.c', '--out', 'build'];
  const env = { WASI_SDK_PATH: project.path, XDG_CACHE_HOME: project.path };
  const build = new Background(t, process.execPath, args, { cwd: project.path, env });
  return { build, finish: (stage) => project.write({ [stage]: '' }) };
}

test('in a log, a long build says how far it is in plain lines', async (t) => {
  const { build } = startBuild(t);
  await build.prints(/^Compiling the core\. Later builds will reuse it\.\n/);
  await build.prints(/^Compiling the core, 0 of \d+ files done \(\d+ s\)\n/);
  assert.ok(!build.output.includes('\x1b'));
});

test('on a terminal, each long stage redraws one line, and erases it', async (t) => {
  const { build, finish } = startBuild(
    t,
    '--import',
    'data:text/javascript,process.stdout.isTTY=true',
  );
  await build.prints(/Compiling the core, 0 of \d+ files done/);
  finish('core');
  await build.prints(/Compiling game\.c, 1 of 1/);
  finish('game');
  await build.prints(/Optimising and linking/);
  finish('link');
  await build.ended;
  const [, line] = build.output.split('\n');
  assert.ok(line.endsWith('\x1b[1G\x1b[0KThe linker gave up'), JSON.stringify(line));
});
