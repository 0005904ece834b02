import assert from 'node:assert/strict';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { toolchains } from '../js/support/modules.js';
import { Project } from '../js/support/project.js';
import { edit, open, starter } from '../js/support/starter.js';

const GAME = 'src/game.c';

const config = (options, more = {}) => `import { tickwire } from 'tickwire/vite';
export default { plugins: [tickwire(${JSON.stringify(options)})], ...${JSON.stringify(more)} };`;

/** Presses Reset and Add until they score this much. */
const untilWorth = (tab, points) =>
  tab.until((points) => {
    const isDone = document.querySelector('output').textContent === String(points);
    if (isDone) return true;
    document.querySelector('[data-emit="score.reset"]').click();
    document.querySelector('[data-emit="score.add"]').click();
  }, points);

test("in a JS project, a listener's error is shown as text with its line, until it is mended", async (t) => {
  const project = starter('js');
  const mistake = "() => { throw new Error('<b>No</b> reset'); }";
  edit(project, 'src/game.js', '() => setScore(0)', mistake);
  const tab = await open(t, project);
  await tab.scoreAfter('score.reset');

  const { file, frame } = await tab.overlay(/during 'score\.reset':\nError: <b>No<\/b> reset$/);
  const line =
    project
      .read('src/game.js')
      .split('\n')
      .findIndex((text) => text.includes(mistake)) + 1;
  assert.match(file, new RegExp(`src/game\\.js:${line}:\\d+$`));
  assert.ok(frame.includes(mistake));
  assert.equal(await tab.page.$('vite-error-overlay >>> b'), null);
  assert.match(tab.errors.join(), /an error during 'score\.reset'/);
  await tab.server.prints(new RegExp(`No</b> reset\n.*game\\.js:${line}:`));

  edit(project, 'src/game.js', mistake, '() => setScore(0)');
  await tab.overlayGoes();
});

test('the line is that of the TypeScript, and an error on every tick stays dismissed', async (t) => {
  const project = starter('js', {
    'vite.config.js': config({}, { base: '/games/one/' }),
    'src/main.js': "import './faulty rules.ts';",
    'src/faulty rules.ts': `import { createWorld, System } from 'tickwire';
import { startLoop } from 'tickwire/dom';

interface Unit {
  hp: number;
}

class Healing extends System {
  onUpdate() {
    (undefined as unknown as Unit).hp++;
  }
}

const onError = () => (document.title = String(world.tickCount));
const world = createWorld({ systems: [new Healing({ name: 'healing' })], onError });
startLoop(world);
Object.assign(globalThis, { world });
`,
  });
  const tab = await open(t, project, 'dev', 'games/one/');
  const { file } = await tab.overlay(/in system 'healing':\nTypeError/);
  assert.match(file, /src\/faulty rules\.ts:10:\d+$/);

  await tab.page.keyboard.press('Escape');
  await tab.until((from) => document.title > Number(from) + 30, await tab.page.title());
  assert.equal(await tab.page.$('vite-error-overlay'), null);

  await tab.page.evaluate(() => void setTimeout(() => globalThis.world.spawn({ Ghost: {} })));
  await tab.overlay(/TickwireError.*'Ghost'/);
});

test('C that is broken from the start is shown, and the page starts once it is mended', async (t) => {
  const project = starter('c');
  edit(project, GAME, 'request->points', 'request->pints');
  const tab = await open(t, project);
  assert.match((await tab.overlay(/no member named 'pints'/)).file, /src\/game\.c:14:\d+$/);

  edit(project, GAME, 'request->pints', 'request->punts');
  await tab.overlay(/no member named 'punts'/);
  await tab.page.keyboard.press('Escape');
  edit(project, GAME, 'request->punts', 'request->points');
  await untilWorth(tab, 5);
});

test('a page whose script a trap cut short starts again once that is mended', async (t) => {
  const project = starter('c');
  edit(project, 'src/main.js', 'createWorld();', "createWorld();\nworld.emit('score.reset');");
  edit(project, GAME, 'set_score(world, 0);', '__builtin_trap();');
  const tab = await open(t, project);
  await tab.overlay(/trapped in system 'score'/);
  edit(project, GAME, '__builtin_trap();', 'set_score(world, 0);');
  await untilWorth(tab, 5);
});

test("the overlay's commands allow for a world's memory and its schema in JS", async (t) => {
  const project = starter('c');
  const schema = 'defineSchema({ components: { Mood: {} } })';
  edit(
    project,
    'src/main.js',
    'import { wire }',
    "import { defineSchema } from 'tickwire';\nimport { wire }",
  );
  edit(
    project,
    'src/main.js',
    'createWorld();',
    `createWorld({ memory: 8000000, schema: ${schema} });`,
  );
  edit(project, GAME, 'set_score(world, 0);', '__builtin_trap();');
  const tab = await open(t, project);
  await tab.scoreAfter('score.reset');
  const { all } = await tab.overlay(/trapped in system 'score'/);
  assert.match(all, /--memory 8000000\n# This world has a schema or systems in JS/);
});

test('a world in a Worker takes new rules, shows its trap on the page, and is built', async (t) => {
  const project = starter('c', {
    'src/worker.js': `import { serve } from 'tickwire/worker';
import { createWorld } from './game.c';
serve(createWorld());`,
    'src/main.js': `import { wire } from 'tickwire/dom';
import { connect } from 'tickwire/worker';
const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
const bus = (globalThis.bus = await connect(worker));
wire(document.body, bus);
bus.emit('score.add', { points: 7 });`,
  });
  const shows = (tab, score) =>
    tab.until((score) => document.querySelector('output').value === score, score);
  const tab = await open(t, project);
  await shows(tab, '7');

  edit(project, GAME, 'request->points', 'request->pints');
  await tab.overlay(/no member named 'pints'/);
  edit(project, GAME, 'set_score(world, 0);', 'set_score(world, *(int *)context);');
  edit(project, GAME, 'request->pints', 'request->points * 100');
  await tab.overlayGoes();
  // The Worker hears of the build on its own socket, so a press may still come before that.
  await tab.until(() => {
    document.querySelector('[data-emit="score.add"]').click();
    return document.querySelector('output').value > 500;
  });
  assert.equal((await tab.scoreAfter('score.add')) % 5, 2);

  await tab.scoreAfter('score.reset');
  assert.match((await tab.overlay(/trapped in system 'score'/)).file, /src\/game\.c:18:\d+$/);
  const size = await tab.page.$eval('vite-error-overlay >>> a[download]', async ({ href }) => {
    return (await (await fetch(href)).blob()).size;
  });
  assert.ok(size > 0);
  await tab.page.evaluate(() => {
    globalThis.bus.on('score.changed', (payload) => (globalThis.heard = payload));
  });

  edit(project, GAME, '*(int *)context', '0');
  await tab.overlayGoes();
  // It has its score still, it ticks again, and it has a listener that was added meanwhile.
  await tab.until(() => {
    globalThis.bus.post('score.add', { points: 5 });
    return globalThis.heard?.score % 5 === 2;
  });
  assert.equal(tab.errors.filter((error) => error.includes('tickwire: an error')).length, 1);

  edit(project, GAME, '(i32, score));', '(i32, score), (bool, isHigh));');
  edit(project, GAME, '.score = total', '.score = total, .isHigh = true');
  await tab.until(() => {
    document.querySelector('[data-emit="score.add"]').click();
    return globalThis.heard.isHigh;
  });

  project.run('npm', ['run', 'build']);
  await shows(await open(t, project, 'preview'), '700');
});

for (const toolchain of toolchains) {
  test(`a module of several files, headers, macros and flags, with ${toolchain}`, async (t) => {
    const outside = new Project({ 'rate.h': '#define RATE 2\n' });
    const project = starter('c', {
      'vite.config.js': config({
        toolchain,
        define: ['BASE=1000'],
        include: [outside.path],
        modules: {
          [GAME]: { sources: ['src/rules'], define: ['EXTRA=100'], cflags: ['-funsigned-char'] },
        },
      }),
      'src/rules/worth.c': `#include <rate.h>
#ifdef __EMSCRIPTEN__
enum { BY_TOOLCHAIN = 10000 };
#else
enum { BY_TOOLCHAIN = 0 };
#endif
__attribute__((weak)) int tip(void) { return 0; }
int worth(int points) { return BY_TOOLCHAIN + BASE + EXTRA + points * RATE + ((char)-1 > 0) + tip(); }
`,
    });
    edit(project, GAME, 'static void set_score', 'int worth(int points);\nstatic void set_score');
    edit(project, GAME, 'request->points', 'worth(request->points)');
    const base = toolchain === 'emscripten' ? 11101 : 1101;
    const tab = await open(t, project);
    await untilWorth(tab, base + 10);

    outside.write({ 'rate.h': '#define RATE 4\n' });
    await untilWorth(tab, base + 20);
    project.write({ 'src/rules/tip.c': 'int tip(void) { return 3; }\n' });
    await untilWorth(tab, base + 23);
    rmSync(join(project.path, 'src/rules/tip.c'));
    await untilWorth(tab, base + 20);
    assert.deepEqual(tab.errors, []);

    project.run('npm', ['run', 'build']);
    await untilWorth(await open(t, project, 'preview'), base + 20);
  });
}

test('a rollback match keeps its rules, and the overlay says why', async (t) => {
  const project = starter('c', {
    'src/main.js': `import { RollbackSimulation } from 'tickwire/rollback';
import { createWorld } from './game.c';
const options = { players: 2, player: 0, requests: ['score.add'], send() {} };
globalThis.match = new RollbackSimulation(createWorld(), options);`,
  });
  const tab = await open(t, project);
  await tab.until(() => 'match' in globalThis);
  edit(project, GAME, 'request->points', 'request->points * 2');
  await tab.overlay(/Reload the page.*a match cannot change its rules/);
});

test("with Vite's overlay turned off, errors go only to the terminal", async (t) => {
  const project = starter('c', {
    'vite.config.js': config({}, { server: { hmr: { overlay: false } } }),
  });
  const tab = await open(t, project);
  await untilWorth(tab, 5);
  await tab.page.evaluate(() => {
    const note = (records) =>
      records.some(({ addedNodes }) => addedNodes.length) && (document.title = 'shown');
    new MutationObserver(note).observe(document.body, { childList: true });
  });
  edit(project, GAME, 'request->points', 'request->pints');
  await tab.server.prints(/no member named 'pints'/);
  edit(project, GAME, 'request->pints', 'request->points * 2');
  await untilWorth(tab, 10);
  assert.notEqual(await tab.page.title(), 'shown');
});

test('`vite build` gives the optimised module alone, and fails on a mistake', () => {
  const project = starter('c');
  project.run('npm', ['run', 'build']);
  assert.ok(existsSync(join(project.path, 'src/game.d.c.ts')));
  const [script] = readdirSync(join(project.path, 'dist/assets'));
  const bundle = project.read(`dist/assets/${script}`);
  project.run('npx', ['--no', 'tickwire', 'build', GAME, '--out', 'build']);
  const [, wasm] = /text: '([^']{1000,})'/.exec(project.read('build/game.js'));
  assert.ok(bundle.includes(wasm));
  assert.doesNotMatch(bundle, /tickwire:(built|report)|vite-error-overlay/);

  edit(project, GAME, 'request->points', 'request->pints');
  const { status, stderr } = project.attempt('npm', ['run', 'build']);
  assert.notEqual(status, 0);
  assert.match(stderr, /game\.c:14:\d+: error: no member named 'pints'/);
});
