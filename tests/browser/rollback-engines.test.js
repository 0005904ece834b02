/* global peer */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { build } from 'esbuild';
import { Playback } from 'tickwire/sim';
import { createWorld } from '../../web/arena/build/arena.js';
import { launchBrowser, openPage } from '../js/support/browser.js';
import { buildModule, root } from '../js/support/modules.js';
import { serveFiles } from '../js/support/site.js';

const TICKS = 1800;
const SOURCES = ['arena', 'bomb', 'fighter', 'physics', 'referee'].map((name) =>
  join(root, `web/arena/${name}.c`),
);

async function openPeer(t, player, engine, toolchain) {
  const path = await buildModule(SOURCES, toolchain);
  const setup = (build) => build.onResolve({ filter: /\/arena\.c$/ }, () => ({ path }));
  const { outputFiles } = await build({
    entryPoints: [join(root, 'tests/browser/fixtures/arena-peer.js')],
    plugins: [{ name: 'toolchain', setup }],
    bundle: true,
    format: 'esm',
    write: false,
  });
  const server = await serveFiles({
    'index.html': '<script type="module" src="main.js"></script>',
    'main.js': outputFiles[0].text,
  });
  t.after(server.close);
  const browser = await launchBrowser(engine);
  t.after(() => browser.close());
  const opened = await openPage(browser, `${server.url}#${player}`);
  await opened.page.waitForFunction('Boolean(globalThis.peer)', { polling: 50 });
  return opened;
}

/** Loses a fifth of the packets, and holds the rest for 1 to 4 frames. */
async function playOverBadLink(pages) {
  let seed = 1;
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  const inFlight = [];
  for (let frame = 0; frame < TICKS / 2 + 100; frame++) {
    const sent = await Promise.all(
      pages.map((page, player) => {
        const due = inFlight.filter(({ to, at }) => to === player && at === frame);
        const packets = JSON.stringify(due.map(({ bytes }) => bytes));
        return page.evaluate(`JSON.stringify(peer.frame(${packets}, ${TICKS}))`);
      }),
    );
    sent.forEach((packets, player) => {
      for (const bytes of JSON.parse(packets)) {
        if (random(5) > 0) inFlight.push({ to: 1 - player, at: frame + 1 + random(4), bytes });
      }
    });
  }
}

test('a wasi peer in Chromium and an Emscripten peer in Firefox agree, on a lossy link', async (t) => {
  const peers = [
    await openPeer(t, 0, 'chromium', 'wasi'),
    await openPeer(t, 1, 'firefox', 'emscripten'),
  ];
  await playOverBadLink(peers.map(({ page }) => page));
  const [ours, theirs] = await Promise.all(
    peers.map(async ({ page }) => JSON.parse(await page.evaluate(() => JSON.stringify(peer.seen)))),
  );
  assert.deepEqual([ours.faults, theirs.faults, ...peers.map(({ errors }) => errors)].flat(), []);
  assert.ok(ours.cancelled > 0 && theirs.cancelled > 0, 'both guessed wrong');

  const events = ({ confirmed }) => confirmed.filter(({ tick }) => tick < TICKS);
  assert.deepEqual(events(theirs), events(ours));
  const types = new Set(events(ours).map(({ type }) => type));
  for (const type of ['bodies.collided', 'bomb.exploded', 'fighter.fell']) {
    assert.ok(types.has(type), type);
  }

  const tick = Object.keys(ours.recordings).find((tick) => tick in theirs.recordings);
  assert.ok(tick >= TICKS);
  assert.deepEqual(theirs.recordings[tick], ours.recordings[tick]);
  const playback = new Playback(createWorld(), Uint8Array.from(theirs.recordings[tick]));
  playback.verify();
  assert.deepEqual([playback.difference, playback.tick], [undefined, Number(tick)]);
});
