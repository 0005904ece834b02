import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { after, test } from 'node:test';
import { browserNames, launchBrowser, openPage } from '../js/support/browser.js';
import { root, toolchains } from '../js/support/modules.js';
import { assertGolden, sceneFolder } from '../js/support/scene.js';

// Serves the checkout's scripts as they are, and an empty page for anything else.
const server = createServer(async ({ url }, response) => {
  const { pathname } = new URL(url, 'http://localhost');
  const isScript = pathname.endsWith('.js');
  response.setHeader('Content-Type', isScript ? 'text/javascript' : 'text/html');
  response.end(isScript ? await readFile(join(root, pathname)) : '<!doctype html>');
});
await once(server.listen(0, '127.0.0.1'), 'listening');
after(() => server.close());

for (const name of browserNames) {
  test(`${name} reaches the golden hash and snapshot, on both toolchains`, async (t) => {
    const browser = await launchBrowser(name);
    t.after(() => browser.close());
    const { page } = await openPage(browser, `http://127.0.0.1:${server.address().port}/`);
    for (const toolchain of toolchains) {
      const main = `/build/${basename(await sceneFolder(t, toolchain))}/main.js`;
      const url = new URL(main, page.url()).href;
      assertGolden(await page.evaluate(async (url) => (await import(url)).result, url));
    }
  });
}
