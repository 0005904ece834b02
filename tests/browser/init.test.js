import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { Background } from '../js/support/background.js';
import { launchBrowser, openPage } from '../js/support/browser.js';
import { installedProject } from '../js/support/package.js';

const project = installedProject();
const npm = (folder, ...args) => project.run('npm', ['--prefix', folder, ...args]);
const [js, c] = ['My Game', 'My C Game'];
project.run('npx', ['--no', 'tickwire', 'init', js]);
project.run('npx', ['--no', 'tickwire', 'init', c, '--c']);
npm(c, 'install', '--prefer-offline', '--no-audit');

const browser = await launchBrowser();
after(() => browser.close());

/** Starts an npm script that serves the project, and opens its page. */
async function open(t, folder, script) {
  const args = ['run', script, '--', '--host', '127.0.0.1', '--port', '0'];
  const options = { cwd: join(project.path, folder), env: { NO_COLOR: '1' } };
  const server = new Background(t, 'npm', args, options);
  const [url] = await server.prints(/http:\/\/127\.0\.0\.1:\d+\//);
  const { page, errors } = await openPage(browser, url);
  t.after(() => page.close());
  async function scoreAfter(request) {
    await page.click(`[data-emit="${request}"]`);
    assert.deepEqual(errors, []);
    return page.$eval('output', (output) => output.textContent);
  }
  return { server, page, scoreAfter };
}

async function assertPlays({ scoreAfter }) {
  assert.equal(await scoreAfter('score.add'), '5');
  assert.equal(await scoreAfter('score.add'), '10');
  assert.equal(await scoreAfter('score.reset'), '0');
}

test('a JS project runs under the dev server, and built', async (t) => {
  // The two projects ask for the same packages, so one install serves both.
  const [forJs, forC] = [js, c].map((folder) => {
    const { dependencies, devDependencies } = JSON.parse(project.read(`${folder}/package.json`));
    return { dependencies, devDependencies };
  });
  assert.deepEqual(forJs, forC);
  const [from, to] = [c, js].map((folder) => join(project.path, folder, 'node_modules'));
  cpSync(from, to, { recursive: true, verbatimSymlinks: true });

  await assertPlays(await open(t, js, 'dev'));
  npm(js, 'run', 'build');
  await assertPlays(await open(t, js, 'preview'));
});

test('in a C project, saving the C updates the page, and a mistake leaves it running', async (t) => {
  const game = await open(t, c, 'dev');
  await assertPlays(game);
  const file = `${c}/src/game.c`;
  const original = project.read(file);
  t.after(() => project.write({ [file]: original }));

  project.write({ [file]: original.replace('request->points', 'request->pints') });
  await game.server.prints(/src\/game\.c:\d+:\d+: error: no member named 'pints'/);
  await assertPlays(game);

  const reloaded = game.page.waitForNavigation({ timeout: 120_000 });
  project.write({ [file]: original.replace('request->points', 'request->points * 100') });
  await reloaded;
  assert.equal(await game.scoreAfter('score.add'), '500');
});

test('a C project builds', async (t) => {
  npm(c, 'run', 'build');
  await assertPlays(await open(t, c, 'preview'));
});
