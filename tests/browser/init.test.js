import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../js/support/modules.js';
import { edit, open, projectOf, starter } from '../js/support/starter.js';

async function assertPlays(tab) {
  assert.equal(await tab.scoreAfter('score.add'), '5');
  assert.equal(await tab.scoreAfter('score.add'), '10');
  assert.equal(await tab.scoreAfter('score.reset'), '0');
  assert.deepEqual(tab.errors, []);
}

async function assertPlaysServedAndBuilt(t, project) {
  await assertPlays(await open(t, project));
  project.run('npm', ['run', 'build']);
  await assertPlays(await open(t, project, 'preview'));
}

/** What `init` wrote in version 0.1.0, which had no plugin. */
const released = (language) =>
  projectOf(
    ...['page', language].map((part) =>
      join(root, 'tests/browser/fixtures/released-starter', part),
    ),
  );

/** An inner `node --test` would otherwise report to this one. */
const ALONE = { NODE_TEST_CONTEXT: undefined };

for (const [language, file, rule, fault, complaint] of [
  ['js', 'src/game.js', 'setScore(0)', '[setScore(0), missing()]', /missing is not defined/],
  [
    'c',
    'src/game.c',
    'set_score(world, 0);',
    'set_score(world, 0);\n  tw_get(world, 0, Score);',
    /TickwireError/,
  ],
]) {
  test(`the ${language} starter runs under the dev server, and built`, (t) =>
    assertPlaysServedAndBuilt(t, starter(language)));

  test(`the ${language} starter's test passes, and fails on an error in a rule`, () => {
    const project = starter(language);
    assert.match(project.run('npm', ['test'], ALONE), /pass 1\n/);
    edit(project, file, rule, fault);
    const { status, stdout } = project.attempt('npm', ['test'], ALONE);
    assert.equal(status, 1);
    assert.match(stdout, complaint);
  });

  test(`a ${language} project from 0.1.0 runs under the dev server, and built`, (t) =>
    assertPlaysServedAndBuilt(t, released(language)));
}

test('the starters ask for the same packages', () => {
  const [forJs, forC] = ['js', 'c'].map((language) => {
    const { dependencies, devDependencies } = JSON.parse(starter(language).read('package.json'));
    return { dependencies, devDependencies };
  });
  assert.deepEqual(forJs, forC);
});

test('in a C project from 0.1.0, a save reloads the page, and a mistake leaves it running', async (t) => {
  const project = released('c');
  const tab = await open(t, project);

  edit(project, 'src/game.c', 'request->points', 'request->pints');
  await tab.server.prints(/src\/game\.c:\d+:\d+: error: no member named 'pints'/);
  await assertPlays(tab);

  const reloaded = tab.page.waitForNavigation();
  edit(project, 'src/game.c', 'request->pints', 'request->points * 100');
  await reloaded;
  assert.equal(await tab.scoreAfter('score.add'), '500');
});

test('a project from 0.1.0 that adds only the plugin gets the overlay', async (t) => {
  const project = released('c');
  project.write({ 'vite.config.js': starter('c').read('vite.config.js') });
  edit(project, 'src/game.c', 'set_score(world, 0);', '__builtin_trap();');
  const tab = await open(t, project);
  assert.equal(await tab.scoreAfter('score.add'), '5');
  await tab.scoreAfter('score.reset');
  await tab.overlay(/C code trapped in system 'score'/);
});
