// The packed tarball and a generated module, in a page and its module Worker, under each way of serving them.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import webpack from 'webpack';
import { browserNames, launchBrowser, openPage } from '../js/support/browser.js';
import { byName, byPath, expected, tourProject, tourSource } from '../js/support/tour.js';

const html = (script, head = '') =>
  `<!doctype html><link rel="icon" href="data:,">${head}<script type="module" src="${script}"></script>`;

const mainSource = (specifiers, worker) => `${tourSource(specifiers, 'globalThis.inPage = String')}
globalThis.inWorker = new Promise((resolve, reject) => {
  const worker = new Worker(new URL('${worker}', import.meta.url), { type: 'module' });
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = ({ message }) => reject(new Error(message ?? 'The Worker did not load'));
});`;

const imports = {
  tickwire: byPath.tickwire,
  'tickwire/sim': byPath.sim,
  'tickwire/debug': byPath.debug,
  'tickwire/module': './node_modules/tickwire/dist/module.js',
};

const project = tourProject({
  'index.html': html('./main.js'),
  'main.js': mainSource(byName, './worker.js'),
  'worker.js': tourSource(byName, 'postMessage'),
  'plain.html': html('./plain.js'),
  'plain.js': mainSource(byPath, './plain-worker.js'),
  'plain-worker.js': tourSource(byPath, 'postMessage'),
  'mapped.html': html(
    './mapped.js',
    `<script type="importmap">${JSON.stringify({ imports })}</script>`,
  ),
  'mapped.js': mainSource(byName, './plain-worker.js'),
  'webpack/index.html': html('./main.js'),
  'esbuild/index.html': html('./main.js'),
});
const root = project.path;
const loopback = { host: '127.0.0.1', port: 0 };
const browsers = await Promise.all(browserNames.map((name) => launchBrowser(name)));
after(() => Promise.all(browsers.map((browser) => browser.close())));

async function assertRuns(url) {
  for (const browser of browsers) await assertRunsIn(browser, url);
}

async function assertRunsIn(browser, url) {
  const { page, errors } = await openPage(browser, url);
  const results = await page.evaluate(async () => [globalThis.inPage, await globalThis.inWorker]);
  await page.close();
  assert.deepEqual(errors, []);
  assert.deepEqual(
    results.map((json) => JSON.parse(json)),
    [expected, expected],
  );
}

/** Vite's preview server sends files as they are. */
async function assertRunsAsFiles(t, outDir, page = '') {
  const server = await vite.preview({
    root,
    appType: 'mpa',
    build: { outDir },
    preview: loopback,
    logLevel: 'error',
  });
  t.after(() => server.close());
  await assertRuns(server.resolvedUrls.local[0] + page);
}

test('a plain page', (t) => assertRunsAsFiles(t, '.', 'plain.html'));

test('a page with an import map', (t) => assertRunsAsFiles(t, '.', 'mapped.html'));

test('Vite dev', async (t) => {
  const server = await vite.createServer({ root, server: loopback, logLevel: 'warn' });
  t.after(() => server.close());
  await server.listen();
  await assertRuns(server.resolvedUrls.local[0]);
});

test('Vite build', async (t) => {
  await vite.build({ root, logLevel: 'error' });
  await assertRunsAsFiles(t, 'dist');
});

test('webpack', async (t) => {
  const output = { path: join(root, 'webpack') };
  const stats = await promisify(webpack)({ context: root, entry: './main.js', output });
  assert.deepEqual(stats.compilation.errors, []);
  await assertRunsAsFiles(t, 'webpack');
});

test('esbuild', async (t) => {
  const { warnings } = await esbuild.build({
    absWorkingDir: root,
    entryPoints: ['main.js', 'worker.js'],
    outdir: 'esbuild',
    format: 'esm',
    bundle: true,
    minify: true,
  });
  assert.deepEqual(warnings, []);
  await assertRunsAsFiles(t, 'esbuild');
});
