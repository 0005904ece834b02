import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { build } from 'esbuild';
import { launchTestBrowser, openPage } from '../js/support/browser.js';
import { root } from '../js/support/modules.js';
import { scratchFolder } from '../js/support/scratch.js';
import { serveFiles } from '../js/support/site.js';

async function openRecipe(t) {
  const read = (path) => readFileSync(join(root, path), 'utf8');
  const files = {
    'recipe.js': /## PixiJS.*?```js\n(.*?)```/s.exec(read('docs/guides/drawing.md'))[1],
    'main.js': read('tests/browser/fixtures/pixi.js'),
  };
  const entryPoints = [join(scratchFolder(t, files, 'tests/build'), 'main.js')];
  const { outputFiles } = await build({ entryPoints, bundle: true, format: 'esm', write: false });
  const server = await serveFiles({
    'index.html': '<script type="module" src="main.js"></script>',
    'main.js': outputFiles[0].text,
  });
  t.after(server.close);
  const browser = await launchTestBrowser();
  t.after(() => browser.close());
  const { page, errors } = await openPage(browser, server.url);
  await page.waitForFunction('globalThis.game', { polling: 50 });
  return { page, errors };
}

test('the PixiJS recipe keeps sprites in step, and moves them evenly at 144 Hz', async (t) => {
  const { page, errors } = await openRecipe(t);
  const seen = await page.evaluate(() => {
    const { world, frame, spawn } = globalThis.game;
    const first = spawn('red', 0);
    const path = Array.from({ length: 24 }, () => frame()[0].x);
    world.paused = true;
    const [checkpoint, snapshot] = [world.checkpoint(), world.snapshot()];
    const after = (change) => [change(), frame()][1];
    return {
      path,
      spawned: after(() => spawn('blue', 20)),
      sameAgain: after(() => [world.rewind(checkpoint), spawn('blue', 20)]),
      another: after(() => [world.rewind(checkpoint), spawn('red', 20)]),
      repainted: after(() => world.set(first, 'Look', { texture: 'blue' })),
      despawned: after(() => world.despawn(first)),
      restored: after(() => world.restore(snapshot)),
    };
  });
  // It drifts 2.4 in a tick at 60 Hz, which is 1 in a frame, once the first tick has run.
  const strides = seen.path
    .slice(4)
    .map((x, i) => Math.round(1000 * (x - seen.path[i + 3])) / 1000);
  assert.deepEqual(strides, Array(20).fill(1));
  const colours = (sprites) => sprites.map(({ colour }) => colour).join();
  assert.equal(colours(seen.spawned), 'red,blue');
  assert.deepEqual(seen.sameAgain, seen.spawned);
  assert.equal(colours(seen.another), 'red,red');
  assert.notEqual(seen.another[1].uid, seen.spawned[1].uid);
  assert.equal(colours(seen.repainted), 'blue,red');
  assert.deepEqual(seen.despawned, [seen.repainted[1]]);
  assert.deepEqual([colours(seen.restored), seen.restored[0].x], ['red', seen.path.at(-1)]);
  assert.deepEqual(errors, []);
});
