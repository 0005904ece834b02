import assert from 'node:assert/strict';
import { test } from 'node:test';
import { demoNames } from '../../scripts/demos.js';
import { launchBrowser, openPage, serveWeb } from '../js/support/browser.js';

test('the landing page links every demo with a picture, and fits on a phone', async (t) => {
  const [web, browser] = await Promise.all([serveWeb(), launchBrowser()]);
  t.after(() => Promise.all([browser.close(), web.close()]));
  const { page, errors } = await openPage(browser, web.url);
  await page.setViewport({ width: 320, height: 640 });
  const pictured = await page.$$eval('a img', (images) =>
    images.filter((image) => image.naturalWidth > 0).map((image) => image.closest('a').href),
  );
  assert.deepEqual(
    pictured.sort(),
    demoNames()
      .map((name) => `${web.url}${name}/`)
      .sort(),
  );
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  assert.deepEqual(errors, []);
});
