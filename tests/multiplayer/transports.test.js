/* global joinChannel, joinRelay, taps, world */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { build } from 'esbuild';
import { serveRooms } from '../../web/rooms/serve.js';
import { launchTestBrowser, openWindow } from '../js/support/browser.js';
import { root } from '../js/support/modules.js';
import { scratchFolder } from '../js/support/scratch.js';
import { serveFiles } from '../js/support/site.js';
import { until } from './support/until.js';

// So that WebRTC connects on a machine with only loopback, and asks the network for no names.
const flags = [
  '--allow-loopback-in-peer-connection',
  '--disable-features=WebRtcHideLocalIpsWithMdns',
];
const prefs = {
  'media.peerconnection.ice.loopback': true,
  'media.peerconnection.ice.obfuscate_host_addresses': false,
};

let browser;
before(async () => (browser = await launchTestBrowser({ flags, prefs })));
after(() => browser?.close());

async function openPeers(t, count) {
  const read = (path) => readFileSync(join(root, path), 'utf8');
  const recipe = (title) =>
    RegExp(`## ${title}.*?\`{3}js\n(.*?)\`{3}`, 's').exec(read('docs/guides/transports.md'))[1];
  const files = {
    'relay.js': recipe('A Colyseus relay'),
    'channel.js': recipe('A WebRTC data channel'),
    'main.js': read('tests/multiplayer/fixtures/transports.js'),
  };
  const entryPoints = [join(scratchFolder(t, files, 'tests/build'), 'main.js')];
  const { outputFiles } = await build({ entryPoints, bundle: true, format: 'esm', write: false });
  const server = await serveFiles({
    'index.html': '<script type="module" src="main.js"></script>',
    'main.js': outputFiles[0].text,
  });
  t.after(server.close);

  const pages = [];
  while (pages.length < count) {
    const context = await browser.createBrowserContext();
    const { page, errors } = await openWindow(context, server.url);
    t.after(() => context.close().then(() => assert.deepEqual(errors, [])));
    await page.waitForFunction('Boolean(globalThis.taps)', { polling: 50 });
    pages.push(page);
  }
  return pages;
}

/** The first two pages tap in turn, and every page must confirm those taps at the same ticks. */
async function assertAllHearTaps(pages) {
  const heard = () => Promise.all(pages.map((page) => page.evaluate(() => taps)));
  const order = [0, 1, 1, 0];
  for (const [i, player] of order.entries()) {
    await pages[player].evaluate(() => world.emit('button.tap'));
    await until(async () => (await heard()).every(({ length }) => length > i));
  }
  const [first, ...others] = await heard();
  assert.deepEqual(
    first.map(({ by }) => by),
    order,
  );
  for (const other of others) assert.deepEqual(other, first);
}

test('the relay recipe carries a match to two players and a spectator', async (t) => {
  const pages = await openPeers(t, 3);
  const rooms = await serveRooms({});
  t.after(rooms.close);
  let roomId;
  for (const page of pages) {
    roomId = await page.evaluate((url, id) => joinRelay(url, id), rooms.url, roomId);
  }
  await assertAllHearTaps(pages);
});

test('the WebRTC recipe carries a match between two pages, with no STUN server', async (t) => {
  const pages = await openPeers(t, 2);
  const sent = [];
  for (const [player, page] of pages.entries()) {
    await page.exposeFunction('sendSignal', (text) => void (sent[player] = text));
    await page.exposeFunction('nextSignal', async () => {
      await until(() => sent[1 - player]);
      return sent[1 - player];
    });
  }
  await Promise.all(pages.map((page, i) => page.evaluate((player) => joinChannel(player), i)));
  await assertAllHearTaps(pages);
});
