import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { demoNames } from '../../scripts/demos.js';
import { launchTestBrowser, openPage, serveWeb } from '../js/support/browser.js';

let web, browser;
before(async () => ([web, browser] = await Promise.all([serveWeb(), launchTestBrowser()])));
after(() => Promise.all([browser?.close(), web?.close()]));

test('the landing page links every demo with a picture, and fits on a phone', async () => {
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

test("a demo's address works without its last slash, and keeps its query", async () => {
  for (const name of demoNames()) {
    const { url, status } = await fetch(web.url + name);
    assert.deepEqual([url, status], [`${web.url}${name}/`, 200]);
  }
  const { page, errors } = await openPage(browser, `${web.url}tactics?seed=1`);
  await page.waitForSelector('.unit');
  assert.deepEqual([page.url(), errors], [`${web.url}tactics/?seed=1`, []]);
  assert.equal((await fetch(`${web.url}pictures`)).status, 404);
});
