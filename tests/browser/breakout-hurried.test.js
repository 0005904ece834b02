/* global world, downloads */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, afterEach, before, beforeEach, test } from 'node:test';
import { Playback, record } from 'tickwire/sim';
import * as breakout from '../../web/breakout/build/breakout.js';
import { launchTestBrowser, openPage, serveWeb } from '../js/support/browser.js';
import { centreOf, doubleClick, leaveAndReturn, SCREENS } from '../js/support/hurried.js';
import { Project } from '../js/support/project.js';

const files = new Project();
files.write({ 'other.replay': record(breakout.createWorld()).finish() });
const replay = join(files.path, 'other.replay');
let web, browser, page, errors;

before(async () => ([web, browser] = await Promise.all([serveWeb(), launchTestBrowser()])));
after(() => Promise.all([browser?.close(), web?.close()]));

/** Time passes only by `tick`, and saved files go into `downloads`. */
async function takeOver() {
  await page.waitForFunction(() => globalThis.world?.tickCount > 0);
  await page.evaluate(() => {
    world.paused = true;
    globalThis.downloads = [];
    URL.createObjectURL = (blob) => downloads.push(blob);
    HTMLAnchorElement.prototype.click = () => {};
  });
}

beforeEach(async () => {
  ({ page, errors } = await openPage(browser, `${web.url}breakout/`));
  await takeOver();
});

afterEach(async () => {
  await page.close();
  assert.deepEqual(errors, []);
});

const game = () => page.evaluate(() => ({ ...world.resource('Game'), ...world.resource('Score') }));
const phase = async () => (await game()).phase;
const tick = (count) =>
  page.evaluate((count) => {
    for (let i = 0; i < count; i++) world.tick();
  }, count);
const paddle = () =>
  page.evaluate(() => {
    const [entity] = world.query({ required: ['Paddle'] });
    return Math.round(world.get(entity, 'Position').x);
  });

async function score() {
  await page.evaluate(() => {
    world.emit('game.launchRequest');
    while (world.resource('Score').total === 0) world.tick();
  });
}

async function openPicker() {
  const [chooser] = await Promise.all([page.waitForFileChooser(), page.click('#load')]);
  return chooser;
}

async function watchReplay() {
  await (await openPicker()).accept([replay]);
  await page.waitForSelector('#back', { visible: true });
}

test('after a click on Restart and a visit to another tab, Space resumes the game', async () => {
  await page.click('#restart');
  await score();
  await page.keyboard.press('p');
  const paused = await game();
  await leaveAndReturn(page);
  await page.keyboard.press(' ');
  assert.deepEqual(await game(), { ...paused, phase: 'playing' });
});

test('the game waits while the window has lost the focus', async () => {
  await score();
  await leaveAndReturn(page);
  assert.equal(await phase(), 'paused');
});

test('a double click on Pause pauses, and one on Resume resumes', async () => {
  await score();
  await doubleClick(page, '#pause');
  assert.equal(await phase(), 'paused');
  await doubleClick(page, '#pause');
  assert.equal(await phase(), 'playing');
});

test('two presses on Back to game leave the game as it was, on any screen', async () => {
  await score();
  await page.keyboard.press('p');
  const left = await game();
  for (const screen of SCREENS) {
    await page.setViewport(screen);
    await watchReplay();
    const saves = await page.evaluate(() => downloads.length);
    await doubleClick(page, '#back');
    assert.deepEqual([await game(), await page.evaluate(() => downloads.length)], [left, saves]);

    // Some phones give two taps as two single clicks.
    await watchReplay();
    const back = await centreOf(page, '#back');
    await page.mouse.click(...back);
    await page.mouse.click(...back);
    assert.deepEqual(await game(), left);
  }
});

test('two presses on Save replay save one file', async () => {
  await tick(120);
  await doubleClick(page, '#save');
  await page.keyboard.press('Enter');
  assert.equal(await page.evaluate(() => downloads.length), 1);
  await tick(120);
  await page.click('#save');
  assert.equal(await page.evaluate(() => downloads.length), 2);
});

test('the game waits under the file picker, and its recording outlasts a replay', async () => {
  await score();
  const chooser = await openPicker();
  assert.equal(await phase(), 'paused');
  await chooser.accept([replay]);
  await page.waitForSelector('#back', { visible: true });
  await page.click('#back');
  await page.keyboard.press(' ');
  await tick(10);
  await page.click('#save');

  const bytes = await page.evaluate(async () => [
    ...new Uint8Array(await downloads[0].arrayBuffer()),
  ]);
  const playback = new Playback(breakout.createWorld(), Uint8Array.from(bytes));
  assert.deepEqual(
    [playback.firstTick, playback.verify(), playback.world.hash()],
    [0, undefined, await page.evaluate(() => world.hash())],
  );
});

test('the paddle stays put while the pointer goes to Resume, and rests there', async () => {
  await score();
  await page.keyboard.press('p');
  const at = await paddle();
  const [x, y] = await centreOf(page, '#pause');
  await page.mouse.move(...(await centreOf(page, 'canvas')));
  await page.mouse.move(x, y, { steps: 20 });
  await page.mouse.click(x, y);
  await page.mouse.move(x + 3, y + 40, { steps: 8 });
  await tick(10);
  assert.deepEqual([await phase(), await paddle()], ['playing', at]);
});

test('a pointer that shoots out of the field takes the paddle to the wall', async () => {
  const [x, y] = await centreOf(page, 'canvas');
  await page.mouse.move(x, y);
  await page.mouse.move(1, y);
  await tick(20);
  assert.equal(await paddle(), 48);
});

test('an arrow that is held while a replay loads does not stay held', async () => {
  const at = await paddle();
  await page.keyboard.down('ArrowLeft');
  await watchReplay();
  await page.keyboard.up('ArrowLeft');
  await page.click('#back');
  await tick(30);
  assert.equal(await paddle(), at);
});

test('Reset score keeps the best score', async () => {
  await score();
  const before = await game();
  await page.click('#reset');
  assert.deepEqual(await game(), { ...before, total: 0 });
});

test('Launch at game over launches a new game', async () => {
  await page.evaluate(() => {
    while (world.resource('Game').phase !== 'over') {
      world.emit('game.launchRequest');
      const [ball] = world.query({ required: ['Ball'] });
      world.emit('paddle.aimRequest', { x: world.get(ball, 'Position').x < 280 ? 560 : 0 });
      world.tick();
    }
  });
  await page.click('#launch');
  const { phase, lives } = await game();
  const flying = await page.evaluate(() => world.query({ required: ['Ball', 'Velocity'] }).size);
  assert.deepEqual([phase, lives, flying], ['playing', 3, 1]);
});

test('a tap on the slide pad moves the paddle there, and launches', async () => {
  await page.setViewport({ width: 375, height: 553, hasTouch: true });
  await takeOver();
  const [x, y] = await centreOf(page, '.touchpad');
  await page.touchscreen.tap(x - 60, y);
  await page.waitForFunction(() => world.resource('Game').phase === 'playing');
  await tick(10);
  assert.ok((await paddle()) < 220);
});
