/* global games, world, warnings */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { launchTestBrowser, openPage, serveWeb } from '../js/support/browser.js';
import { root } from '../js/support/modules.js';

let web, browser;
before(async () => ([web, browser] = await Promise.all([serveWeb(), launchTestBrowser()])));
after(() => Promise.all([browser?.close(), web?.close()]));

/** Traces a demo while `play` uses it. Neither the trace nor the console may have anything to say. */
async function assertQuiet(t, path, ready, play) {
  const { page, errors } = await openPage(browser, 'about:blank');
  t.after(() => page.close());
  page.on('console', (message) => /^tickwire/.test(message.text()) && errors.push(message.text()));
  await page.setViewport({ width: 360, height: 740 });
  // The test runs the ticks, and Breakout takes its seed from the date.
  await page.evaluateOnNewDocument(() => {
    globalThis.requestAnimationFrame = (callback) => ((globalThis.nextFrame = callback), 0);
    Date.now = () => 1;
  });
  await page.goto(web.url + path);
  await page.waitForFunction((ready) => document.querySelector(ready), { polling: 20 }, ready);
  await page.evaluate(
    async (url) => {
      globalThis.warnings = [];
      (await import(url)).trace(world, { onWarning: ({ message }) => warnings.push(message) });
    },
    `/@fs${join(root, 'dist/debug/index.js')}`,
  );
  await play(page);
  assert.deepEqual([...errors, ...(await page.evaluate(() => warnings))], []);
}

test('Breakout gives no warning in play', (t) =>
  assertQuiet(t, 'breakout/', '[data-phase]', async (page) => {
    await page.mouse.move(200, 300, { steps: 5 });
    for (const key of [' ', 'p', 'p', 'r', 'r']) await page.keyboard.press(key);
    await page.evaluate(() => {
      for (let tick = 0; tick < 3000; tick++) {
        world.emit('game.launchRequest');
        const [ball] = world.query({ required: ['Ball'] });
        const x = world.get(ball, 'Position').x + 30 * Math.sin(tick / 50);
        world.emit('paddle.aimRequest', { x });
        world.tick();
      }
    });
  }));

test('tactics gives no warning, though its world never ticks', (t) =>
  assertQuiet(t, 'tactics/?seed=1', '.unit', async (page) => {
    for (const cell of ['1,1', '7,2', '7,2', '3,2', '3,2', '5,1']) {
      await page.click(`[data-cell="${cell}"]`);
    }
    for (const key of ['u', 'e', 'u', 'e', 'd', 'd']) await page.keyboard.press(key);
  }));

test('the arena gives no warning, through rollbacks', (t) =>
  assertQuiet(t, 'arena/', '.panel', async (page) => {
    await page.click('.azure .start');
    for (const key of ['d', ' ', ' ', 'ArrowUp']) await page.keyboard.press(key);
    const deepest = await page.evaluate(() => {
      let deepest = 0;
      for (let frame = 0; frame < 1200; frame++) {
        if (frame % 40 === 0) games[1].world.emit('fighter.dash');
        globalThis.nextFrame((frame * 1000) / 60);
        deepest = Math.max(deepest, games[0].rollbackDepth);
      }
      return deepest;
    });
    assert.ok(deepest > 0);
  }));

test('the swarm gives no warning, with some controls used twice and others never', (t) =>
  assertQuiet(t, 'swarm/', '.panel', async (page) => {
    await page.mouse.move(200, 300, { steps: 5 });
    for (const key of [' ', ' ', '2', '3']) await page.keyboard.press(key);
    await page.evaluate(() => {
      for (let tick = 0; tick < 601; tick++) world.tick();
    });
  }));
