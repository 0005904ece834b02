/* global world */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { record } from 'tickwire/sim';
import * as breakout from '../../web/breakout/build/breakout.js';
import { inChromium, launchTestBrowser, openPage, serveWeb } from '../js/support/browser.js';
import { outOfReach, SCREENS, setTextSize } from '../js/support/hurried.js';
import { Project } from '../js/support/project.js';

const CONTROLS = 'a, button, input, select';
const USUAL = 16;
// Only Chromium's text size can be changed while it runs.
const SIZES = inChromium ? [USUAL, 24, 32] : [USUAL];
const files = new Project();
let web, browser;

// What `hasTouch` does to media queries in Chromium.
const prefs = { 'ui.primaryPointerCapabilities': 1, 'ui.allPointerCapabilities': 1 };

before(async () => {
  [web, browser] = await Promise.all([serveWeb(), launchTestBrowser({ prefs })]);
});
after(() => Promise.all([browser?.close(), web?.close()]));

async function open(t, path, ready) {
  const { page, errors } = await openPage(browser, 'about:blank');
  t.after(() => page.close().then(() => assert.deepEqual(errors, [])));
  await page.setViewport({ ...SCREENS[0], hasTouch: true });
  // Software GL is slow, and a layout needs no frames.
  if (path === 'swarm/') {
    await page.evaluateOnNewDocument(() => (globalThis.requestAnimationFrame = () => 0));
  }
  await page.goto(web.url + path);
  await page.waitForFunction((ready) => document.querySelector(ready), { polling: 20 }, ready);
  return page;
}

/** On each screen and at each size of text, `find(isLarge)` must find no fault. */
async function assertEverywhere(page, find) {
  const faults = [];
  for (const size of SIZES) {
    if (inChromium) await setTextSize(page, size);
    for (const screen of SCREENS) {
      await page.setViewport({ ...screen, hasTouch: true });
      await page.evaluate(() => scrollTo(0, 0));
      const found = await find(size > USUAL);
      const width = await page.$eval('html', (html) => html.scrollWidth);
      if (width > screen.width) found.push('the page scrolls sideways');
      faults.push(...found.map((fault) => `${screen.width}x${screen.height}, ${size}px: ${fault}`));
    }
  }
  assert.deepEqual(faults, []);
}

/** Only with large text may it take scrolling. */
const assertInReach = (page, selector) =>
  assertEverywhere(page, (isLarge) => outOfReach(page, selector, { scroll: isLarge }));

test('the landing page can be read on any screen', async (t) => {
  const page = await open(t, '', 'nav');
  await assertEverywhere(page, () => outOfReach(page, 'h2, code, small', { scroll: true }));
});

test("Breakout's field, figures and controls are in reach, in a game and in a replay", async (t) => {
  const page = await open(t, 'breakout/', '[data-phase]');
  await page.evaluate(() => world.emit('score.changed', { score: 12340, best: 12340 }));
  const selector = `${CONTROLS}, canvas, .touchpad, .hud div`;
  await assertInReach(page, selector);

  files.write({ 'game.replay': record(breakout.createWorld()).finish() });
  await (await page.$('#file')).uploadFile(join(files.path, 'game.replay'));
  await page.waitForSelector('#back', { visible: true });
  await assertInReach(page, selector);
});

test("Tactics' board, card and controls are in reach, with and without a unit chosen", async (t) => {
  const page = await open(t, 'tactics/', '.unit');
  const selector = `${CONTROLS}, #card :is(h2, p, .stat), .turn b, .hud .face`;
  await assertInReach(page, selector);
  await page.$eval('[data-cell="0,4"]', (mage) => mage.click());
  await assertInReach(page, selector);
});

test("the arena's first panel is in reach, and the rest at most a scroll away", async (t) => {
  const page = await open(t, 'arena/', '.panel');
  await assertInReach(page, '.panel.azure :is(h2, .score, .field, button, figure)');
  await page.$eval('#bot', (bot) => bot.click());
  await assertEverywhere(page, () => outOfReach(page, `${CONTROLS}, figure`, { scroll: true }));
});

test("the swarm's controls are in reach, and so are those of its inspector", async (t) => {
  const page = await open(t, 'swarm/', '.panel');
  const root = 'tickwire-inspector';
  await assertEverywhere(page, async (isLarge) => [
    ...(await outOfReach(page, CONTROLS, { scroll: isLarge })),
    ...(await outOfReach(page, 'button', { root })),
  ]);

  await page.$eval(root, (inspector) => (inspector.open = true));
  await page.evaluate(() => world.emit('swarm.scatterRequest'));
  if (inChromium) await setTextSize(page, USUAL);
  const faults = [];
  for (const screen of SCREENS) {
    await page.setViewport({ ...screen, hasTouch: true });
    for (let tab = 0; tab < 7; tab++) {
      // With a row chosen, its details must leave room for the list.
      const room = await page.evaluate((tab) => {
        const { shadowRoot } = document.querySelector('tickwire-inspector');
        shadowRoot.querySelector(`#tab-${tab}`).click();
        const list = shadowRoot.querySelector('section:not([hidden]) > .scroll');
        list.querySelector('td button')?.click();
        return list.clientHeight;
      }, tab);
      const found = [
        ...(await outOfReach(page, '.toggle, header *, nav *, .bar > *', { root })),
        ...(await outOfReach(page, '.toggle, form :is(button, input, select)', { root })),
      ];
      if (room < 75) found.push(`the list is ${room} pixels high`);
      faults.push(...found.map((fault) => `${screen.width}x${screen.height}, ${tab}: ${fault}`));
    }
  }
  assert.deepEqual(faults, []);

  await page.setViewport({ width: 740, height: 360, hasTouch: true });
  assert.deepEqual(await outOfReach(page, CONTROLS), [], 'there is room for both');
});
