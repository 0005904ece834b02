// How long an edit to C takes to run. Usage: node bench/edit-loop/run.js BOX2D.tar.xz [TOOLCHAIN]
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/processes.js';
import { describeMachine } from '../harness/machine.js';
import { output } from '../harness/programs.js';
import { summarise } from '../harness/statistics.js';

const [SAVES, BUILDS] = [9, 3];
const [TARGET_SECONDS, TARGET_SHARE] = [1, 1 / 5];

const [archive, toolchain = 'wasi'] = process.argv.slice(2);
if (!archive) {
  console.error("Name an archive of Box2D 3.1's source: one folder that holds src/ and include/.");
  process.exit(1);
}

// Inside the package, so that a module can import 'tickwire'.
mkdirSync(join(root, 'build'), { recursive: true });
const cwd = mkdtempSync(join(root, 'build/edit-loop-'));
process.on('exit', () => rmSync(cwd, { recursive: true }));
const env = { ...process.env, XDG_CACHE_HOME: cwd };
const BUILD = [
  join(root, 'dist/cli/main.js'),
  'build',
  'game.c',
  '-o',
  'out',
  '--toolchain',
  toolchain,
];

let edits = 0;

/** Saves a game in which each request scores a new number of points. */
function save(original) {
  const source = readFileSync(join(root, original), 'utf8');
  writeFileSync(
    join(cwd, 'game.c'),
    source.replace('request->points', `request->points * ${++edits}`),
  );
}

const load = () => import(`${pathToFileURL(join(cwd, 'out/game.js'))}?${edits}`);

function assertEditRuns(world) {
  const before = world.resource('Score').total;
  world.emit('score.add', { points: 1 });
  assert.equal(world.resource('Score').total - before, edits);
}

async function secondsOf(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

function show(values) {
  const { median, min, max } = summarise(values);
  return `${median.toFixed(2)} (${min.toFixed(2)}–${max.toFixed(2)})`;
}

const verdict = (met) => `The target is ${met ? 'met' : 'MISSED'}.`;

async function measureStarter() {
  const starter = 'templates/c/src/game.c';
  save(starter);
  const options = { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] };
  const watcher = spawn(process.execPath, [...BUILD, '--debug', '--watch'], options);
  const lines = createInterface(watcher.stdout)[Symbol.asyncIterator]();
  async function built() {
    for (let line; !(line = await lines.next()).done;) {
      if (line.value.startsWith('Watching')) return load();
    }
    throw new Error('The watcher ended.');
  }

  const times = [];
  try {
    const world = (await built()).createWorld();
    const edit = async () => {
      save(starter);
      world.reload(await built());
      assertEditRuns(world);
    };
    for (let i = 0; i < SAVES; i++) times.push(await secondsOf(edit));
  } finally {
    watcher.kill();
  }
  const met = summarise(times).median < TARGET_SECONDS;
  console.log(`Starter, from a save to the new rule running: ${show(times)} s. ${verdict(met)}`);
}

/** Returns the hash of the game after five seconds. */
async function measureBox2d(kind, flags) {
  const sources = readdirSync(join(cwd, 'src')).filter((name) => name.endsWith('.c'));
  const args = [...BUILD, ...sources.map((name) => `src/${name}`), '-Iinclude', ...flags];
  // Told that it is under Emscripten, Box2D reads the clock.
  if (toolchain === 'emscripten') args.push('--cflag', '-U__EMSCRIPTEN__');
  const build = () => {
    save('bench/edit-loop/physics.c');
    output(process.execPath, args, { cwd, env });
  };

  // This compiles the core, which is not to be timed.
  save('templates/c/src/game.c');
  output(process.execPath, [...BUILD, ...flags], { cwd, env });
  const [full, edit] = [[], []];
  for (let i = 0; i < BUILDS; i++) {
    rmSync(join(cwd, 'tickwire/objects'), { recursive: true });
    full.push(await secondsOf(build));
    edit.push(await secondsOf(build));
  }
  const shares = edit.map((seconds, i) => seconds / full[i]);
  console.log(
    `Box2D, ${kind}: a full build ${show(full)} s, an edit ${show(edit)} s, ` +
      `which is ${show(shares)} of it. ${verdict(summarise(shares).median <= TARGET_SHARE)}`,
  );

  const world = (await load()).createWorld();
  const seconds = await secondsOf(() => Array.from({ length: 300 }, () => world.tick()));
  const hash = world.hash();
  assertEditRuns(world);
  console.log(`  300 ticks take ${seconds.toFixed(2)} s, and reach the hash ${hash}.`);
  return hash;
}

output('tar', ['-xf', resolve(archive), '--strip-components=1'], { cwd });
const { cpu, cores, load: busy } = describeMachine();
console.log(`${toolchain}, Node ${process.version}, ${cores} cores of ${cpu}, load ${busy}`);
await measureStarter();
assert.equal(await measureBox2d('debug', ['--debug']), await measureBox2d('release', []));
