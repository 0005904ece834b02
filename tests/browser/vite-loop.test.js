/* global createWorld, seen, tree, world */
// One game is played from the first test to the last, while its C is edited. The page never reloads.
import assert from 'node:assert/strict';
import { cpSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { inChromium } from '../js/support/browser.js';
import { root } from '../js/support/modules.js';
import { edit, open, starter } from '../js/support/starter.js';

const project = starter('c');
cpSync(join(root, 'tests/browser/fixtures/orchard'), join(project.path, 'src'), {
  recursive: true,
});

const GAME = 'src/game.c';
const lineOf = (text) =>
  project
    .read(GAME)
    .split('\n')
    .findIndex((line) => line.includes(text)) + 1;
const setPrice = (price) => project.write({ 'src/tuning.h': `#define PRICE ${price}\n` });

test('a game goes on while its C is edited', async (t) => {
  const tab = await open(t, project);
  const { page } = tab;
  const priceBecomes = (price) =>
    tab.until((price) => world.resource('Rules').price === price, price);
  const valueOfTree = () => page.evaluate(() => world.get(tree, 'Tree'));
  await priceBecomes(1);
  await page.evaluate(() => (document.querySelector('h1').dataset.mark = 'first load'));

  /** Makes a change, and waits until the world has taken it and has ticked since. */
  async function reloadAfter(change) {
    const before = await page.evaluate(() => seen.reloads);
    change();
    await tab.until((before) => seen.reloads > before, before);
    const tick = await page.evaluate(() => world.tickCount);
    await tab.until((tick) => world.tickCount > tick, tick);
  }

  async function countLive(name) {
    const prototype = await page.evaluateHandle((name) => WebAssembly[name].prototype, name);
    const found = await page.queryObjects(prototype);
    const count = await found.evaluate((objects) => objects.length);
    await found.dispose();
    return count;
  }

  t.afterEach(async () => {
    assert.equal(await page.$eval('h1', (heading) => heading.dataset.mark), 'first load');
  });

  await t.test('an edit keeps the state, the listeners and the DOM', async () => {
    assert.equal(await tab.scoreAfter('score.add'), '5');
    await reloadAfter(() => edit(project, GAME, 'points * PRICE', 'points * PRICE * 2'));
    assert.equal(await tab.scoreAfter('score.add'), '15');
    assert.deepEqual(await page.evaluate(() => seen.scores), [5, 15]);
    assert.ok(await page.evaluate(() => world.resource('Rules').ticks === world.tickCount));
    assert.deepEqual(tab.errors, []);
  });

  await t.test('so does a save of a header, also by rename', async () => {
    project.write({ 'src/tuning.h~': '#define PRICE 10\n' });
    renameSync(join(project.path, 'src/tuning.h~'), join(project.path, 'src/tuning.h'));
    await priceBecomes(10);
    assert.equal(await tab.scoreAfter('score.add'), '115');
  });

  await t.test('a world that is made later has the new rules', async () => {
    const total = await page.evaluate(() => {
      const later = createWorld();
      later.emit('score.add', { points: 1 });
      return later.resource('Score').total;
    });
    assert.equal(total, 20);
  });

  await t.test(
    'a compile error is shown as text, over the old rules, until it is mended',
    async (t) => {
      const mistake = 'request->pints /* <img src=x onerror="document.title=1"> */ * PRICE';
      edit(project, GAME, 'request->points * PRICE', mistake);
      const { file, frame } = await tab.overlay(/no member named 'pints'/);
      assert.match(file, new RegExp(`src/game\\.c:${lineOf('pints')}:\\d+$`));
      assert.ok(frame.includes('<img src=x'));
      assert.equal(await page.$('vite-error-overlay >>> img'), null);
      await tab.server.prints(/game\.c:\d+:\d+: error: no member named 'pints'/);
      assert.equal(await tab.scoreAfter('score.add'), '215');

      await t.test('and in a tab that is opened meanwhile', async (t) => {
        const other = await tab.openAnother(t);
        await other.overlay(/no member named 'pints'/);
        assert.equal(await other.scoreAfter('score.add'), '100');
      });

      edit(project, 'src/page.css', 'green', 'red');
      await tab.until(
        () => getComputedStyle(document.querySelector('h1')).color === 'rgb(255, 0, 0)',
      );
      await tab.overlay(/no member named 'pints'/);

      await reloadAfter(() => edit(project, GAME, mistake, 'request->points * PRICE'));
      await tab.overlayGoes();
      assert.equal(await tab.scoreAfter('score.add'), '315');
    },
  );

  await t.test('a header that is missing is taken once it is made', async () => {
    edit(project, GAME, '#include "tuning.h"', '#include "tuning.h"\n#include "later/extra.h"');
    await tab.overlay(/'later\/extra\.h' file not found/);
    await reloadAfter(() => project.write({ 'src/later/extra.h': '\n' }));
    await tab.overlayGoes();
  });

  await t.test('a trap names its line, and offers a recording that reproduces it', async () => {
    await reloadAfter(() => edit(project, GAME, 'points % 4]', 'points]'));
    await page.evaluate(() => world.emit('score.add', { points: 1 }));
    await tab.scoreAfter('score.add');
    const { file, frame, all } = await tab.overlay(/trapped in system 'orchard'/);
    const place = `src/game\\.c:${lineOf('points]')}`;
    assert.match(file, new RegExp(`${place}:\\d+$`));
    assert.match(frame, /bonuses\[request->points\].*\n +\| +\^/);

    await tab.download('vite-error-overlay >>> a[download]', project.path);

    const [commands] = /npx tickwire build .*\nnpx tickwire verify \S+ --module \S+\.js/.exec(all);
    const { status, stdout, stderr } = project.attempt('sh', ['-ec', commands]);
    assert.equal(status, 1);
    assert.match(stdout + stderr, new RegExp(`trapped in system 'orchard'.*${place}`, 's'));
  });

  await t.test('once the trap is mended, the game goes on from where it stopped', async () => {
    await reloadAfter(() => edit(project, GAME, 'points]', 'points % 4]'));
    await tab.overlayGoes();
    assert.equal(await tab.scoreAfter('score.add'), '435');
  });

  await t.test('an error in a rule is shown until it is mended', async () => {
    const declared = 'tw_declare(world, ScoreAdd, ScoreChanged,';
    await reloadAfter(() => edit(project, GAME, declared, 'tw_declare(world, ScoreAdd,'));
    await tab.scoreAfter('score.add');
    const { file } = await tab.overlay(/in system 'orchard' during 'score\.add'.*score\.changed/);
    assert.match(file, new RegExp(`src/game\\.c:${lineOf('tw_emit(')}:\\d+$`));
    await reloadAfter(() => edit(project, GAME, 'tw_declare(world, ScoreAdd,', declared));
    await tab.overlayGoes();
    assert.equal(await tab.scoreAfter('score.add'), '635');
  });

  await t.test('a field is added, and reaches the types', async () => {
    await reloadAfter(() => edit(project, GAME, '(i32, apples)', '(f32, girth), (i32, apples)'));
    assert.deepEqual(await valueOfTree(), { girth: 0, apples: 3, age: 40 });
    assert.match(project.read('src/game.d.c.ts'), /girth/);
  });

  await t.test('a field is removed, and another changes its type', async () => {
    await reloadAfter(() => edit(project, GAME, '(i32, apples), (i32, age)', '(u8, apples)'));
    assert.deepEqual(await valueOfTree(), { girth: 0, apples: 3 });
  });

  await t.test('a component is removed from the entity that has it', async () => {
    await reloadAfter(() => edit(project, GAME, '  tw_declare(world, Weed);\n', ''));
    assert.deepEqual(await valueOfTree(), { girth: 0, apples: 3 });
    await assert.rejects(
      page.evaluate(() => world.get(tree, 'Weed')),
      /Weed/,
    );
    await tab.overlayGoes();
  });

  await t.test('rules that the game cannot take leave it running, and say so', async () => {
    await page.evaluate(() => {
      globalThis.stopHandling = world.handle('score.add', { apply() {} });
    });
    const original = project.read(GAME);
    const declared = original.replace('ScoreAdd, ScoreChanged', 'ScoreChanged');
    project.write({ [GAME]: declared.replace('tw_listen(self, ScoreAdd, add);', '(void)add;') });
    await tab.overlay(/could not take the new rules.*score\.add/);
    await page.evaluate(() => globalThis.stopHandling());
    assert.equal(await tab.scoreAfter('score.add'), '735');
    await reloadAfter(() => project.write({ [GAME]: original }));
    await tab.overlayGoes();
  });

  await t.test('ten quick saves end on the last', async () => {
    for (const [round, gap] of [0, 15, 45, 120].entries()) {
      const last = 100 * (round + 1) + 10;
      for (let price = last - 9; price <= last; price++) {
        setPrice(price);
        await sleep(gap);
      }
      await priceBecomes(last);
    }
    assert.equal(await tab.scoreAfter('score.add'), String(735 + 5 * 410 * 2));
  });

  await t.test("a button can fill a request's new field", async () => {
    await reloadAfter(() => edit(project, GAME, '(i32, points));', '(i32, points), (i32, tip));'));
    await reloadAfter(() => edit(project, GAME, 'request->points * PRICE * 2', 'request->tip'));
    await page.$eval('button', (button) => (button.dataset.payload = '{ "points": 0, "tip": 1 }'));
    assert.equal(await tab.scoreAfter('score.add'), String(735 + 5 * 410 * 2 + 1));
  });

  // Only Chromium can be asked how many objects are alive.
  if (!inChromium) return;
  await t.test(
    '200 reloads leave one instance, and worlds that are dropped leave none',
    async () => {
      const score = await page.evaluate(() => world.resource('Score'));
      await page.evaluate(() => void Array.from({ length: 5 }, () => createWorld()));
      for (let price = 1; price <= 200; price++) {
        setPrice(price);
        await priceBecomes(price);
      }
      assert.deepEqual(await page.evaluate(() => world.resource('Score')), score);
      assert.deepEqual(await valueOfTree(), { girth: 0, apples: 3 });
      for (const name of ['Instance', 'Memory', 'Module'])
        assert.equal(await countLive(name), 1, name);
    },
  );
});
