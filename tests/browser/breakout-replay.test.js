/* global world */
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { after, afterEach, before, beforeEach, test } from 'node:test';
import { createWorld, defineSchema, System } from 'tickwire';
import { record } from 'tickwire/sim';
import * as breakout from '../../web/breakout/build/breakout.js';
import { browserName, openPage, serveWeb } from '../js/support/browser.js';
import { launchDownloader } from '../js/support/downloads.js';
import { root } from '../js/support/modules.js';
import { Project } from '../js/support/project.js';

const files = new Project();
const build = join(root, `build/breakout-${browserName}`);
let server, browser, download, page, errors;
/** The file that the page saved, and what the page showed at some of its ticks. */
let saved, moments;

const text = (id) => page.$eval(id, (element) => element.textContent);
const isShown = (id) => page.$eval(id, (element) => element.checkVisibility());
const tickCount = () => page.evaluate(() => world.tickCount);
const runNatively = (file) => spawnSync(join(build, 'replay'), [file], { encoding: 'utf8' });

const look = () =>
  page.evaluate(() => ({
    tick: world.tickCount,
    hash: world.hash(),
    hud: [...document.querySelectorAll('.hud output')].map((output) => output.textContent),
    marker: document.querySelector('#marker:not([hidden])')?.style.left,
  }));

async function open() {
  ({ page, errors } = await openPage(browser, `${server.url}breakout/`));
  await page.waitForFunction(() => globalThis.world?.tickCount > 0);
}

async function close() {
  await page.close();
  assert.deepEqual(errors, []);
}

/** Clicks Save, and returns the path of the download. */
const save = (folder) => download(() => page.click('#save'), join(files.path, folder));

async function load(file) {
  await page.$eval('#notice', (notice) => notice.replaceChildren());
  const [chooser] = await Promise.all([page.waitForFileChooser(), page.click('#load')]);
  await chooser.accept([file]);
  await page.waitForFunction(() => document.querySelector('#notice').textContent);
  return text('#notice');
}

const scrubTo = (tick) =>
  page.$eval(
    '#scrubber',
    (scrubber, tick) => {
      scrubber.value = tick;
      scrubber.dispatchEvent(new Event('input'));
    },
    tick,
  );

function writeFile(name, bytes) {
  files.write({ [name]: bytes });
  return join(files.path, name);
}

before(async () => {
  const cmake = (...args) => execFileSync('cmake', args, { cwd: root, stdio: 'pipe' });
  cmake('-S', 'web/breakout/native', '-B', build, '-DCMAKE_BUILD_TYPE=Debug');
  cmake('--build', build, '--parallel', String(availableParallelism()));
  server = await serveWeb();
  ({ browser, download } = await launchDownloader());

  // A little by hand and in real time, then 40 seconds at full speed.
  await open();
  await page.keyboard.press('ArrowLeft', { delay: 100 });
  await page.click('#launch');
  await page.evaluate(() => (world.paused = true));
  moments = [];
  for (let part = 0; part < 4; part++) {
    await page.evaluate(() => {
      for (let tick = 0; tick < 600; tick++) {
        const [ball] = world.query({ required: ['Ball'] });
        world.emit('game.launchRequest');
        world.emit('paddle.aimRequest', {
          x: world.get(ball, 'Position').x + 30 * Math.sin(tick / 50),
        });
        world.tick();
      }
    });
    moments.push(await look());
  }
  saved = await save('first');
  moments.push(await look());
  await close();
});

after(async () => {
  await browser?.close();
  await server?.close();
});

beforeEach(open);
afterEach(close);

test('a replay saved in the browser is verified by the native program', () => {
  const { tick, hash, hud } = moments.at(-1);
  assert.ok(Number(hud[1]) > 0, 'bricks were broken');
  const { status, stdout } = runNatively(saved);
  assert.deepEqual([status, stdout], [0, `Verified to tick ${tick}: hash ${hash}\n`]);
});

test('scrubbing either way shows the game as it was', async () => {
  assert.equal(await load(saved), 'Watching breakout.replay');
  const listeners = () => page.evaluate(() => world.getEventBus().listenerCount());
  const counts = [];
  for (const index of [2, 0, 4, 1, 1, 2]) {
    await scrubTo(moments[index].tick);
    assert.deepEqual(await look(), moments[index]);
    counts.push(await listeners());
  }
  assert.equal(counts.at(-1), counts[0]);

  const { x, y, width, height } = await (await page.$('#scrubber')).boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  const middle = await tickCount();
  assert.ok(Math.abs(middle / moments.at(-1).tick - 0.5) < 0.05, `the middle is ${middle}`);
  await page.keyboard.press('ArrowLeft');
  assert.equal(await tickCount(), middle - 1);
});

test('a replay plays, pauses, ignores the controls, and starts over from its end', async () => {
  await load(saved);
  await page.waitForFunction(() => world.tickCount > 5);
  await page.click('#toggle');
  const held = await look();
  await page.keyboard.press('r');
  await page.click('canvas');
  assert.deepEqual([await text('#toggle'), await look()], ['Play', held]);

  await scrubTo(moments.at(-1).tick - 5);
  await page.click('#toggle');
  await page.waitForFunction(() => document.querySelector('#toggle').textContent === 'Play');
  assert.deepEqual(await look(), moments.at(-1));
  await page.click('#toggle');
  assert.ok((await tickCount()) < moments[1].tick);
});

test('going back finds the game as it was left, paused, and recorded again', async () => {
  await page.click('#launch');
  await page.evaluate(() => (world.paused = true));
  const left = await look();
  await load(saved);
  await scrubTo(moments[2].tick);
  await load(saved);
  assert.equal(await isShown('#launch'), false);
  await page.click('#back');
  assert.deepEqual({ ...(await look()), hash: left.hash }, left);
  assert.deepEqual([await isShown('.banner.paused'), await isShown('#scrubber')], [true, false]);

  await page.evaluate(() => (world.paused = false));
  await page.keyboard.press(' ');
  await page.waitForFunction(() => world.resource('Score').total > 0);
  assert.match(runNatively(await save('second')).stdout, /^Verified/);
});

test('a bad file gets a readable message, and the game and its recording go on', async () => {
  const bytes = readFileSync(saved);
  const other = createWorld({ schema: defineSchema({ components: { Card: { rank: 'u8' } } }) });
  other.spawn({ Card: {} });
  const cases = {
    '<b>notes.txt': ['Dear diary', 'It is not a replay.'],
    'half.replay': [bytes.subarray(0, 500), 'It has been cut short.'],
    'edited.replay': [bytes.with(500, ~bytes[500]), 'It is damaged.'],
    'cards.replay': [record(other).finish(), 'It is from another game.'],
  };
  await page.click('#launch');
  for (const [name, [content, problem]] of Object.entries(cases)) {
    assert.equal(await load(writeFile(name, content)), `Could not load ${name}. ${problem}`);
    assert.equal(await isShown('#scrubber'), false);
  }
  assert.match(runNatively(await save('third')).stdout, /^Verified/);

  for (const [name, message] of [
    ['half.replay', /cut short/],
    ['absent.replay', /No such file/],
  ]) {
    const { status, stderr } = runNatively(join(files.path, name));
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});

test('the page and the native program both say where a replay from other rules goes astray', async () => {
  const onUpdate = () => game.tickCount === 137 && game.setResource('Score', { best: 1 });
  const game = breakout.createWorld({
    systems: [Object.assign(new System({ name: 'mod' }), { onUpdate })],
  });
  const recorder = record(game);
  for (let tick = 0; tick < 200; tick++) game.tick();
  const file = writeFile('mod.replay', recorder.finish());

  assert.equal(await load(file), 'mod.replay was made with other rules, and goes astray at 0:02.');
  const { status, stdout } = runNatively(file);
  assert.deepEqual([status, stdout], [1, 'Differs at tick 137, Score.best\n']);
});

test('a replay and its controls fit on a phone', async () => {
  await page.setViewport({ width: 360, height: 740 });
  await load(saved);
  const size = await page.$eval('html', (html) => [html.scrollWidth, html.scrollHeight]);
  assert.deepEqual(size, [360, 740]);
});
