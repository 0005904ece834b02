/* global world */
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { serveRooms } from '../../web/rooms/serve.js';
import { launchBrowser, openPage, serveWeb } from '../js/support/browser.js';
import { until } from './support/until.js';

let rooms, site, browser, room;
before(async () => {
  rooms = await serveRooms({});
  rooms.games.on('create', (created) => (room = created));
  site = await serveWeb({ proxy: rooms.proxy });
  browser = await launchBrowser();
});
after(async () => {
  await browser?.close();
  await rooms?.close();
  await site?.close();
});

/** Opens a window of its own, as a tab in the background would not animate. */
async function open(t, url) {
  const context = await browser.createBrowserContext();
  const { page, errors } = await openPage(context, url);
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  const session = await page.createCDPSession();
  await session.send('Animation.setPlaybackRate', { playbackRate: 50 });
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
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

async function inStep(...pages) {
  const settled = () => document.querySelector('#board').ariaBusy === 'false' && world.hash();
  for (const page of pages) {
    await until(async () => (await page.evaluate(settled)) === room.host.world.hash());
  }
}

test('two play by clicking, a third joins, one drops, and all end on the server’s hash', async (t) => {
  const azure = await open(t, `${site.url}tactics/`);
  await Promise.all([azure.waitForNavigation(), azure.click('#go-online')]);
  await seated(azure, 'You are Azure.');
  const link = await azure.$eval('#link', (input) => input.value);
  const ember = await open(t, link);
  await seated(ember, 'You are Ember.');
  const start = room.host.world.hash();

  // A refusal is shown to its sender alone, whether it is the room's or the rules'.
  await ember.click('#end');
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
  await inStep(ember);
  assert.match(
    (await entries(ember)).join('|'),
    /^Ranger goes to F2\|Ranger attacks MageMage takes \d$/,
  );

  const watcher = await open(t, link);
  await seated(watcher, 'You are watching.');
  await watcher.click('#end');
  await shows(watcher, '#refusal', 'You are only watching.');

  // Ember's connection is cut, and the turn passes while it is away.
  const cut = room.clients.getById(room.seats.get('ember'));
  cut.ref.terminate();
  room.host.input('turn.end');
  await until(() => room.clients.length === 3 && !room.clients.includes(cut));
  await seated(ember, 'You are Ember.');
  await order(ember, tile('6,3'), tile('5,2'));
  await order(ember, tile('5,1'));
  await order(ember, '#end');

  await azure.reload();
  await seated(azure, 'You are Azure.');
  await order(azure, tile('1,3'), tile('3,3'));

  await inStep(azure, ember, watcher);
  assert.notEqual(room.host.world.hash(), start);
  assert.equal(await text(watcher, '#round'), 'Round 2');

  await room.disconnect();
  await shows(ember, '#seat', 'This game has ended.');
  await ember.click('#end');
  await shows(ember, '#refusal', 'There is no connection to the server.');
});

test('a link to a game that is gone says so, and offers a new one', async (t) => {
  const page = await open(t, `${site.url}tactics/?room=gone`);
  await shows(page, '#seat', 'This game has ended.');
  await Promise.all([page.waitForNavigation(), page.click('#new-game')]);
  await seated(page, 'You are Azure.');
});
