import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { browserNames, launchBrowser, openPage } from '../js/support/browser.js';
import { crashes, placeOf, reasons } from '../js/support/crashes.js';
import { buildModule, toolchains } from '../js/support/modules.js';
import { serveFiles } from '../js/support/site.js';

async function crashInPage(toolchain, mistake) {
  const world = (await import(`/${toolchain}.js`)).createWorld();
  world.emit('crash.plan', { mistake });
  try {
    world.tick();
  } catch ({ message, location }) {
    return { message, file: location?.file, line: location?.line };
  }
  return { message: 'It did not trap' };
}

for (const name of browserNames) {
  test(`${name} names the file and line of each crash`, async (t) => {
    const files = { 'index.html': '' };
    for (const toolchain of toolchains)
      files[`${toolchain}.js`] = readFileSync(await buildModule(crashes, toolchain, ['--debug']));
    const server = await serveFiles(files);
    t.after(server.close);
    const browser = await launchBrowser(name);
    t.after(() => browser.close());
    const { page } = await openPage(browser, server.url);

    for (const toolchain of toolchains) {
      for (const [mistake, reason] of Object.entries(reasons)) {
        const { message, ...place } = await page.evaluate(crashInPage, toolchain, mistake);
        assert.ok(message.includes(reason), `${toolchain}, ${mistake}: ${message}`);
        assert.deepEqual(place, placeOf(mistake), `${toolchain}, ${mistake}: ${message}`);
      }
    }
  });
}
