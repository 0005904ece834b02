import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { browserNames, launchBrowser, openPage, PATIENCE } from '../js/support/browser.js';
import { configure } from '../js/support/emscripten.js';
import { root } from '../js/support/modules.js';
import { scratchFolder } from '../js/support/scratch.js';
import { typeErrors } from '../js/support/type-errors.js';

const example = join(root, 'examples/emscripten-app');
const rules = JSON.stringify(join(example, 'build/rules.js'));
const build = await configure(example, join(example, 'build'), '-DCMAKE_C_FLAGS=-O2');
await build('all');

/** Serves the files as they are, with no bundler. */
async function serveRepository(t) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    const type = pathname.endsWith('.js') ? 'text/javascript' : 'text/html';
    const body = await readFile(join(root, pathname)).catch(() => undefined);
    response.writeHead(body ? 200 : 404, { 'content-type': type }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

async function bundle(t, name) {
  const vite = await import(createRequire(join(root, 'web/package.json')).resolve('vite'));
  const folder = scratchFolder(t, { 'main.js': `export { ${name} } from ${rules};` });
  const lib = { entry: 'main.js', formats: ['es'], fileName: 'main' };
  const options = { root: folder, logLevel: 'error', build: { lib, write: false } };
  const [{ output }] = await vite.build(options);
  return output[0].code;
}

test('the example runs in Node', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [join(example, 'headless.js')], {
    timeout: PATIENCE,
  });
  assert.equal(stdout, 'Burst 1 is green.\n');
});

for (const name of browserNames) {
  test(`in ${name}, a click reaches the app's rules, and its loop updates the page`, async (t) => {
    const browser = await launchBrowser(name);
    t.after(() => browser.close());
    const url = `${await serveRepository(t)}/examples/emscripten-app/index.html`;
    const { page, errors } = await openPage(browser, url);
    await page.locator('button').click();
    await page.locator('button').click();
    await page.waitForFunction(
      () => document.querySelector('output').textContent === 'Burst 2 is gold.',
    );
    assert.deepEqual(errors, []);
  });
}

test('a bundle holds the inlined wasm or the code that attaches, as it needs', async (t) => {
  const holds = (code) => ({
    wasm: /[0-9a-f]{512}/.test(code),
    attach: /tw_host_detached|MEMORY_GREW/.test(code),
  });
  assert.deepEqual(holds(await bundle(t, 'attachWorld')), { wasm: false, attach: true });
  assert.deepEqual(holds(await bundle(t, 'createWorld')), { wasm: true, attach: false });
});

test('an attached world has the types of the rules', (t) => {
  const folder = scratchFolder(t, {
    'main.ts': `import { attachWorld } from ${rules};
      const world = attachWorld({}, 8, { strict: true });
      world.listen('rocket.burst', ({ total }) => total.toFixed());
      // @ts-expect-error
      world.emit('rocket.launch', { colour: 1 });
      // @ts-expect-error
      attachWorld({}, 8, { seed: 1 });`,
  });
  assert.equal(typeErrors(join(folder, 'main.ts')), '');
});
