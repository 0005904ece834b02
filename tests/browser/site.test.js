import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { installPackages } from '../../scripts/install.js';
import { convertMarkdown } from '../../site/pages.js';
import { startSite } from '../../site/start.js';
import { launchBrowser, openPage, serveWeb } from '../js/support/browser.js';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

let site, web;
before(async () => {
  installPackages(['site']);
  site = await startSite();
  web = await serveWeb({ proxy: site.proxy });
  // A dead link or an undocumented member rejects this.
  await site.ready;
});
after(() => Promise.all([web?.close(), site?.close()]));

const textOf = (page, selector) => page.$eval(selector, (element) => element.textContent);

function showsTitle(page, title) {
  const shows = (title) => document.querySelector('.vp-doc h1')?.textContent.includes(title);
  return page.waitForFunction(shows, {}, title);
}

/** Searches for words, and follows the first result on that page. */
async function find(page, words, path) {
  await page.click('#local-search button');
  const box = await page.waitForSelector('#localsearch-input');
  await box.evaluate((input, words) => {
    input.value = words;
    input.dispatchEvent(new Event('input'));
  }, words);
  const follow = (path) => {
    const result = document.querySelector(`a.result[href^="/docs/${path}"]`);
    result?.click();
    return Boolean(result);
  };
  await page.waitForFunction(follow, {}, path);
  await page.waitForSelector('#localsearch-input', { hidden: true });
}

for (const name of ['chromium', 'firefox']) {
  test(`search finds a guide, a JS page and a header, in ${name}`, async (t) => {
    const browser = await launchBrowser(name);
    t.after(() => browser.close());
    const { page, errors } = await openPage(browser, web.url);
    page.setDefaultTimeout(180_000);
    const requested = [];
    page.on('request', (request) => requested.push(request.url()));
    await Promise.all([page.waitForNavigation(), page.click('a[href="docs/"]')]);
    await showsTitle(page, 'manual');
    assert.match(await textOf(page, '.VPSidebar'), /Start.*Guides.*Rollback.*Reference.*Internals/);

    await find(page, 'rollback desync', 'guides/rollback');
    await showsTitle(page, 'Rollback');

    await find(page, 'keepSeconds', 'js/Not-exported/interfaces/RecordOptions');
    await showsTitle(page, 'RecordOptions');

    await find(page, 'tw_emit_changed', 'c/tickwire/event.h');
    await showsTitle(page, 'tickwire/event.h');
    const header = read('src/include/tickwire/event.h');
    assert.equal(await textOf(page, '.vp-doc pre'), header.trimEnd());

    assert.deepEqual(errors, []);
    const foreign = requested.filter((url) => /^https?:/.test(url) && !url.startsWith(web.url));
    assert.deepEqual(foreign, []);
  });
}

test('the JS reference has a page for all that api/js.txt lists', () => {
  const pages = new Set(read('site/build/js-navigation.json').match(/(?<="path": ?")[^"]+/g));
  for (const section of read('api/js.txt').split(/^# /m).slice(1)) {
    const folder = section.startsWith('tickwire') ? /\S+/.exec(section)[0] : 'Not-exported';
    for (const [, name] of section.matchAll(/^(?:class|function|interface|type) (\w+)/gm)) {
      const path = new RegExp(`^${folder}/[\\w-]+/${name}\\.md$`);
      assert.ok(
        [...pages].some((page) => path.test(page)),
        `${name} of ${folder}`,
      );
    }
  }
});

test('a code block shows its name, and links change only outside code', () => {
  const text = '[a](x.md#top) `[b](y.md)` [c](#here)\n```js game.js\nf[0](z);\n```\n';
  assert.equal(
    convertMarkdown(text, (path) => `/${path}`),
    '[a](/x.md#top) `[b](y.md)` [c](#here)\n::: code-group\n```js [game.js]\nf[0](z);\n```\n:::\n',
  );
});
