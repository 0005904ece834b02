/* global world */
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { createWorld } from '../../web/tactics/build/tactics.js';
import { inChromium, launchTestBrowser, openWindow, serveWeb } from '../js/support/browser.js';
import { openLine } from './support/line.js';
import { handOf, joinTactics, serveTactics, unitOf } from './support/tactics.js';
import { until } from './support/until.js';

let rooms, site, browser;
before(async () => {
  rooms = await serveTactics();
  site = await serveWeb({ proxy: rooms.proxy, hmr: true });
  browser = await launchTestBrowser({ prefs: { 'ui.prefersReducedMotion': 1 } });
});
after(async () => {
  await browser?.close();
  await rooms?.close();
  await site?.close();
});

/** What the browser itself logs while a line is down. */
const NETWORK_ERROR = /net::ERR_|WebSocket connection to/;

function hurryAnimations() {
  const { animate } = Element.prototype;
  Element.prototype.animate = function (...args) {
    return Object.assign(animate.apply(this, args), { playbackRate: 50 });
  };
}

/** Opens a window, by default with storage of its own. A tab in the background would not animate. */
async function open(t, url, shared) {
  const context = shared ?? (await browser.createBrowserContext());
  const { page, errors } = await openWindow(context, 'about:blank');
  if (inChromium)
    await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  await page.evaluateOnNewDocument(hurryAnimations);
  await page.goto(url);
  t.after(async () => {
    if (!shared) await context.close();
    assert.deepEqual(
      errors.filter((error) => !NETWORK_ERROR.test(error)),
      [],
    );
  });
  return page;
}

const text = (page, selector) => page.$eval(selector, (element) => element.textContent);
const shows = (page, selector, wanted) =>
  until(async () => (await text(page, selector)) === wanted);
const entries = (page) => page.$$eval('#log ol > li', (all) => all.map((li) => li.textContent));
const tile = (cell) => `[data-cell="${cell}"]`;

async function seated(page, words) {
  await shows(page, '#seat', words);
  await page.waitForSelector('.unit');
}

/** Clicks on each in turn, and waits until the request that they make has been shown. */
async function order(page, ...selectors) {
  await inStep(page);
  const { length } = await entries(page);
  for (const selector of selectors) await page.click(selector);
  await until(async () => (await entries(page)).length > length);
}

/** Waits until each page is at rest, on the hash of the server's view for its seat. */
async function inStep(...pages) {
  const settled = () => document.querySelector('#board').ariaBusy === 'false' && world.hash();
  const view = createWorld();
  for (const page of pages) {
    const player = { 'You are Azure.': 0, 'You are Ember.': 1 }[await text(page, '#seat')] ?? null;
    await until(async () => {
      view.restore(rooms.room.host.world.snapshot({ player }));
      return (await page.evaluate(settled)) === view.hash();
    });
  }
}

/** The buttons round the board that can be pressed, and the cells that are marked. */
const offered = (page) =>
  page.$$eval(':is(#hand, .buttons) button:enabled, .tile:not([data-mark=""])', (all) =>
    all.map((each) => each.id || each.dataset.cell || 'card'),
  );

async function startGame(t, url = site.url) {
  const azure = await open(t, `${url}tactics/`);
  await Promise.all([azure.waitForNavigation(), azure.click('#go-online')]);
  await seated(azure, 'You are Azure.');
  return { azure, link: await azure.$eval('#link', (input) => input.value) };
}

test('two play by clicking, each is offered only what it may do, and a third gets the log', async (t) => {
  const { azure, link } = await startGame(t);
  const ember = await open(t, link);
  await seated(ember, 'You are Ember.');
  const { host } = rooms.room;

  for (const cell of ['1,1', '6,3']) await ember.click(tile(cell));
  assert.deepEqual(await offered(ember), []);
  assert.deepEqual(await offered(azure), ['card', 'card', 'end']);

  // A refusal is shown to its sender alone.
  await ember.keyboard.press('e');
  await shows(ember, '#refusal', 'It is not your turn.');
  await azure.click(tile('1,1'));
  await azure.click(tile('7,2'));
  await shows(azure, '#refusal', 'The target is out of range.');
  await order(azure, tile('5,1'));
  await inStep(ember);
  assert.equal(await text(ember, '#refusal'), 'It is not your turn.');

  // There is no preview and no undo.
  await azure.hover(tile('7,2'));
  await azure.keyboard.press('u');
  await order(azure, tile('7,2'));
  assert.equal(await text(azure, '#preview'), '');
  assert.equal(await (await azure.$('#undo')).isVisible(), false);

  // A tribute hands the choice to Ember, whose wounded mage dies of it.
  host.world.set(handOf(host, 'azure')[0], 'Face', { kind: 'tribute' });
  await azure.click('#hand button');
  await shows(ember, '#card h2', 'Ember, pay the tribute');
  await shows(azure, '#card h2', 'Waiting for Ember');
  assert.deepEqual([await offered(azure), await offered(ember)], [[], ['7,2', '6,3', '6,5']]);
  await order(ember, tile('7,2'));
  const log = await entries(ember);
  assert.match(
    log.join('|'),
    /^Ranger goes to F2\|Ranger attacks MageMage takes \d\|Azure plays Tribute\|Mage pays the tribute.*Mage falls$/,
  );

  const watcher = await open(t, link);
  await seated(watcher, 'You are watching.');
  assert.deepEqual(await entries(watcher), log);
  await watcher.click(tile('1,3'));
  assert.deepEqual([await offered(watcher), await text(watcher, '#hand')], [[], '12']);
  await order(azure, '#end');
  await order(ember, '#end');
  await inStep(azure, ember, watcher);
  assert.equal(await text(watcher, '#round'), 'Round 2');
});

test('a seat and its hand are kept through a reload, a closed tab and a room that ends', async (t) => {
  const { azure, link } = await startGame(t);
  await order(azure, tile('1,3'), tile('3,3'));
  const seen = async (page) => [await text(page, '#hand'), await entries(page)];
  const before = await seen(azure);
  await azure.reload();
  await seated(azure, 'You are Azure.');
  assert.deepEqual(await seen(azure), before);

  const { room } = rooms;
  await azure.close();
  await until(() => room.clients.length === 0);
  await seated(await open(t, link), 'You are Ember.');
  const again = await open(t, link, azure.browserContext());
  await seated(again, 'You are Azure.');
  assert.deepEqual(await seen(again), before);

  await rooms.room.disconnect();
  await again.click('#end');
  await shows(again, '#turn', 'Ember’s turn');
});

test('a drop shows as Reconnecting, and the reload that Vite then makes costs no game', async (t) => {
  const line = await openLine(t, new URL(site.url).port);
  const { azure } = await startGame(t, `${line.url}/`);
  await order(azure, '#end');
  const local = await open(t, `${line.url}/tactics/`);
  await local.waitForSelector('.unit');
  await local.click('#end');
  await until(async () => (await entries(local)).length === 1);

  const reloads = [azure, local].map((page) => page.waitForNavigation());
  line.isDown = true;
  line.cut();
  await shows(azure, '#seat', 'Reconnecting…');
  line.isDown = false;
  await Promise.all(reloads);
  await seated(azure, 'You are Azure.');
  for (const page of [azure, local]) await shows(page, '#turn', 'Ember’s turn');
});

test('a player who is waiting for an opponent can take on the bot', async (t) => {
  const { azure } = await startGame(t);
  await Promise.all([azure.waitForNavigation(), azure.click('#bot-instead')]);
  await shows(azure, '#company', 'Ember is the bot.');
  const { host } = rooms.room;
  const knight = unitOf(host, 'ember', 'knight');
  for (const card of handOf(host, 'ember')) host.world.despawn(card);
  await azure.click('#end');
  await shows(azure, '#round', 'Round 2');
  assert.notDeepEqual(host.world.get(knight, 'Position'), { x: 6, y: 3 });
});

test('a full game, a mistyped link and a lost game each say so, and offer a new one', async (t) => {
  const { game } = (await joinTactics(t, rooms.url)).follower;
  const { room } = rooms;
  for (let others = 0; others < 31; others++) await joinTactics(t, rooms.url, { game });
  const page = await open(t, `${site.url}tactics/?room=${game}`);
  await shows(page, '#seat', 'This game is full.');

  await page.goto(`${site.url}tactics/?room=${game.slice(1)}`);
  await shows(page, '#seat', 'There is no such game. Check the link.');
  await Promise.all([page.waitForNavigation(), page.click('#new-game')]);
  await seated(page, 'You are Azure.');

  assert.notEqual(rooms.room, room);
  rmSync(join(rooms.folder, rooms.room.host.game), { recursive: true });
  await rooms.room.disconnect();
  await shows(page, '#seat', 'The server no longer has this game.');
  assert.deepEqual(await offered(page), []);
});
