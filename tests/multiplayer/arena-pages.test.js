/* global game */
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { Client } from 'colyseus.js';
import { serveRooms } from '../../web/rooms/serve.js';
import { launchTestBrowser, openPage, serveWeb } from '../js/support/browser.js';
import { outOfReach, SCREENS } from '../js/support/hurried.js';
import { until } from './support/until.js';

let rooms, site, browser, relay;
before(async () => {
  rooms = await serveRooms({});
  rooms.relays.on('create', (created) => (relay = created));
  site = await serveWeb({ proxy: rooms.proxy });
  browser = await launchTestBrowser();
});
after(async () => {
  await browser?.close();
  await rooms?.close();
  await site?.close();
});

/** Opens a window of its own, or a tab in that of `beside`, which is then hidden. */
async function open(t, url, beside) {
  const context = beside?.browserContext() ?? (await browser.createBrowserContext());
  const { page, errors } = await openPage(context, url);
  t.after(async () => {
    if (!beside) await context.close();
    // The browser itself logs each request that the server refuses.
    assert.deepEqual(
      errors.filter((error) => !error.startsWith('Failed to load resource')),
      [],
    );
  });
  return page;
}

const text = (page, selector) =>
  page.evaluate((selector) => document.querySelector(selector)?.textContent, selector);
const shows = (page, selector, wanted) =>
  until(async () => (await text(page, selector)) === wanted);

async function startMatch(t, { inTabs = false } = {}) {
  const azure = await open(t, `${site.url}arena/?room`);
  await shows(azure, '#status', 'Waiting for Ember: share the link.');
  const link = await azure.$eval('#link', (input) => input.value);
  const ember = await open(t, link, inTabs ? azure : undefined);
  await shows(azure, '#status', 'You are Azure.');
  await shows(ember, '#status', 'You are Ember.');
  await ember.click('.start');
  return { azure, ember, link };
}

/** Holds a key that leads off the ring, until the match is lost. */
async function loseMatch(page, key) {
  await page.keyboard.down(key);
  await until(async () => /wins/.test(await text(page, '.banner strong')));
  await page.keyboard.up(key);
}

test('two play by a link, a third watches, a reload keeps the seat, and leaving is noticed', async (t) => {
  const { azure, ember, link } = await startMatch(t);
  await loseMatch(ember, 'ArrowRight');
  const watcher = await open(t, link);
  await shows(watcher, '#status', 'You are watching.');
  await ember.reload();
  await shows(ember, '#status', 'You are Ember.');
  for (const page of [azure, ember, watcher]) await shows(page, '.score', '3 : 0');
  assert.equal(await text(watcher, '.banner strong'), 'Azure wins');

  await shows(ember, '#status', 'You are Ember.');
  await ember.click('.start');
  await azure.keyboard.down('a');
  for (const page of [azure, ember, watcher]) await shows(page, '.score', '0 : 3');

  await ember.close();
  for (const page of [azure, watcher]) {
    await shows(page, '#status', 'Ember has gone. Their seat is held for two minutes.');
  }
});

test('a match goes on while one player is a hidden tab, and after a dropped connection', async (t) => {
  const { azure, ember } = await startMatch(t, { inTabs: true });
  assert.equal(await azure.evaluate(() => document.hidden), true);
  const dropped = relay.clientOf(1);
  dropped.ref.terminate();
  await until(() => ![undefined, dropped].includes(relay.clientOf(1)));
  await loseMatch(ember, 'd');
  await shows(azure, '.score', '3 : 0');
  assert.deepEqual(await ember.evaluate(() => game.activePlayers), [0, 1]);
});

test('the status and the panel are in reach on any screen', async (t) => {
  const page = await open(t, `${site.url}arena/?room`);
  await page.waitForSelector('.panel');
  for (const screen of SCREENS) {
    await page.setViewport(screen);
    await page.evaluate(() => scrollTo(0, 0));
    const faults = [
      ...(await outOfReach(page, '#status, .score, .field, .dash')),
      ...(await outOfReach(page, 'a, button, input', { scroll: true })),
    ];
    assert.deepEqual(faults, [], `${screen.width}x${screen.height}`);
  }
});

test("a link that is stale, malformed or another game's says so, and offers a new match", async (t) => {
  const tactics = await new Client(rooms.url).create('tactics');
  tactics.onMessage('*', () => {});
  t.after(() => tactics.leave());
  const page = await open(t, 'about:blank');
  for (const id of ['gone12345', '../%25?', '..', tactics.roomId]) {
    await page.goto(`${site.url}arena/?room=${id}`);
    await until(async () => /^This link leads to no match/.test(await text(page, '#status')));
    assert.equal(await page.$('.panel'), null);
  }
  await Promise.all([page.waitForNavigation(), page.click('nav a.if-online')]);
  await shows(page, '#status', 'Waiting for Ember: share the link.');
});
