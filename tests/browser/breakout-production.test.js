/* global world */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { build } from 'vite';
import { browserNames, launchBrowser, newPage, PATIENCE } from '../js/support/browser.js';
import { root } from '../js/support/modules.js';
import { serveFiles } from '../js/support/site.js';

const { output } = await build({
  root: join(root, 'web'),
  logLevel: 'warn',
  build: { write: false, rollupOptions: { input: join(root, 'web/breakout/index.html') } },
});
const files = Object.fromEntries(output.map((file) => [file.fileName, file.code ?? file.source]));

for (const name of browserNames) {
  describe(`Breakout, built by Vite, in ${name}`, () => {
    let browser;
    before(async () => (browser = await launchBrowser(name)));
    after(() => browser?.close());

    async function open(t, policy) {
      const server = await serveFiles(files, { 'Content-Security-Policy': policy });
      const page = await newPage(browser);
      t.after(() => page.close().finally(server.close));
      const said = [];
      page.on('console', (message) => said.push(message.text()));
      const failed = new Promise((resolve) => {
        page.on('pageerror', ({ message }) => resolve(said.push(message) && message));
      });
      await page.setViewport({ width: 360, height: 640 });
      await page.goto(`${server.url}breakout/`);
      return { page, said, failed };
    }

    test('plays by keyboard at phone width under a strict policy, with a clean console', async (t) => {
      const { page, said } = await open(t, "script-src 'self' 'wasm-unsafe-eval'");
      // Puppeteer's own waiting compiles a function in the page, which the policy forbids.
      async function until(condition) {
        for (let frames = 0; !(await page.evaluate(condition)); frames++) {
          assert.ok(frames < 2000 && said.length === 0, `${condition}: ${said}`);
          await page.evaluate(() => new Promise(requestAnimationFrame));
        }
      }
      await until(() => globalThis.world?.tickCount > 0);
      await page.keyboard.press(' ');
      await until(() => document.querySelector('#score').value > 0);
      await page.keyboard.down('ArrowLeft');
      await until(() => {
        const [paddle] = world.query({ required: ['Paddle'] });
        return world.get(paddle, 'Position').x < world.resource('Field').width / 3;
      });
      await page.keyboard.up('ArrowLeft');
      await page.keyboard.press('r');
      await until(() => document.querySelector('#score').value === '0');

      await page.focus('#launch');
      await page.keyboard.press('Enter');
      await page.keyboard.press('Tab');
      await page.keyboard.press(' ');
      await until(() => document.querySelector('main').dataset.phase === 'paused');

      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      assert.deepEqual(said, []);
    });

    test("names 'wasm-unsafe-eval' if the policy lacks it", { timeout: PATIENCE }, async (t) => {
      const { failed } = await open(t, "script-src 'self'");
      assert.match(await failed, /Add 'wasm-unsafe-eval' to the page's script-src/);
    });
  });
}
