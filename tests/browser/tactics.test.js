/* global world, held */
import assert from 'node:assert/strict';
import { after, afterEach, before, beforeEach, test } from 'node:test';
import { inChromium, launchTestBrowser, openPage, serveWeb } from '../js/support/browser.js';
import { doubleClick } from '../js/support/hurried.js';

// Cells, as the battle starts. From the lookout, Azure's ranger can hit Ember's knight and mage.
const [RANGER, LOOKOUT, KNIGHT, MAGE] = ['1,1', '5,1', '6,3', '7,2'];

let server, browser, page, errors;
before(async () => ([server, browser] = await Promise.all([serveWeb(), launchTestBrowser()])));
after(() => Promise.all([browser?.close(), server?.close()]));
beforeEach(async () => {
  ({ page, errors } = await openPage(browser, `${server.url}tactics/?seed=32`));
  await page.waitForSelector('.unit');
  await page.evaluate(controlAnimations);
});
afterEach(async () => {
  await page.close();
  assert.deepEqual(errors, []);
});

const tile = (cell) => `[data-cell="${cell}"]`;
const text = (selector) => page.$eval(selector, (element) => element.textContent);
const count = (selector) => page.$$eval(selector, (elements) => elements.length);
const hash = () => page.evaluate(() => world.hash());
const logged = (entries) =>
  page.waitForFunction(
    (n) => document.querySelector('#log ol').childElementCount === n,
    {},
    entries,
  );

/** The selector of the figure that stands on a cell. */
const figureAt = (cell) =>
  page.evaluate((cell) => {
    const units = [...world.query({ required: ['Position'] })];
    const unit = units.find((unit) => Object.values(world.get(unit, 'Position')).join() === cell);
    return `[data-unit="${unit}"]`;
  }, cell);

/** The health that a bar shows once it has come to rest: as a number, and as a length out of 8. */
const barOf = (figure) =>
  page.$eval(`${figure} .bar`, async (bar) => {
    const fill = bar.querySelector('.fill');
    await Promise.all(fill.getAnimations().map((animation) => animation.finished));
    return [Number(bar.textContent), Math.round((8 * fill.offsetWidth) / bar.clientWidth)];
  });

/** Takes over the page's animations: each ends at once, unless a test is waiting to hold it. */
function controlAnimations() {
  const { animate } = Element.prototype;
  Element.prototype.animate = function (...args) {
    const animation = animate.apply(this, args);
    if (animation.id === globalThis.wanted) {
      animation.pause();
      Object.assign(globalThis, { held: animation, wanted: undefined });
    } else if (!globalThis.realTime) {
      animation.finish();
    }
    return animation;
  };
}

/** Does something, and pauses the next animation with this id as it starts. It is then `held`. */
async function holdAt(id, action) {
  await page.evaluate((id) => (globalThis.wanted = id), id);
  await action();
  await page.waitForFunction(() => !globalThis.wanted);
}

/** Clicks on each in turn, and waits until the request that they make has been shown. */
async function order(...selectors) {
  const entries = await count('#log ol > li');
  for (const selector of selectors) await page.click(selector);
  await logged(entries + 1);
}

test('a turn is played by clicking, and the bar drops only after the wind-up', async () => {
  const mage = await figureAt(MAGE);
  await order(tile(RANGER), tile(LOOKOUT));
  await holdAt('wind-up', () => page.click(tile(MAGE)));
  await page.evaluate(() => (held.currentTime = held.effect.getTiming().duration - 1));
  assert.deepEqual(await barOf(mage), [8, 8]);

  // Until now nothing else took any time, so only the wind-up can have held the bar.
  await page.evaluate(() => (globalThis.realTime = true));
  await holdAt('strike', () => page.evaluate(() => held.play()));
  const damage = Number((await text('.float.damage')).slice(1));
  assert.ok(damage >= 3 && damage <= 5);
  assert.deepEqual(await barOf(mage), [8 - damage, 8 - damage]);

  await page.evaluate(() => held.finish());
  await logged(2);
  const effect = '#log [data-event="unit.attack"] [data-event="unit.damaged"]';
  assert.equal(await text(effect), `Mage takes ${damage}`);
  await order('#end');
  assert.equal(await text('#turn'), 'Ember’s turn');
});

test('undoing a kill in mid-animation brings back the unit and its bar', async () => {
  const mage = await figureAt(MAGE);
  await order(tile(RANGER), tile(LOOKOUT));
  await order(tile(MAGE));
  await order('#end');
  await order('#end');
  const [bar, state] = [await barOf(mage), await hash()];

  await page.click(tile(LOOKOUT));
  await holdAt('fall', () => page.click(tile(MAGE)));
  assert.deepEqual(await barOf(mage), [0, 0]);
  await page.click('#undo');
  await page.waitForFunction(() => held.playState === 'idle');
  assert.deepEqual([await barOf(mage), await hash()], [bar, state]);
  assert.equal(await page.$eval(`${mage} .body`, (body) => getComputedStyle(body).opacity), '1');
  assert.equal(await count('#log ol > li'), 4);

  // The game goes on from there, and a kill that has been shown in full can be undone too.
  await order(tile(MAGE));
  assert.equal(await count(mage), 0);
  await page.click('#undo');
  await logged(4);
  assert.deepEqual(await barOf(mage), bar);
});

test('hovering over a target shows what the attack then does, and changes nothing', async () => {
  await order(tile(RANGER), tile(LOOKOUT));
  assert.equal(await count('[data-mark="target"]'), 2);
  const state = await hash();
  await page.hover(tile(KNIGHT));
  const preview = await text('#preview:not([hidden]) .tree');
  assert.match(preview, /Knight takes \d \(\d − 2 armour\)/);
  assert.equal(await hash(), state);
  await order(tile(KNIGHT));
  assert.equal(await text('#log ol > :last-child'), preview);
});

test('a refused order gives its reason, and leaves nothing to undo', async () => {
  await page.click(tile(RANGER));
  await page.click(tile(MAGE));
  assert.equal(await text('#refusal'), 'The target is out of range.');
  assert.equal(await count('#undo:disabled'), 1);
});

test('the keyboard moves, previews, attacks, undoes and ends the turn', async () => {
  const press = async (keys) => {
    for (const key of keys.split(' ')) await page.keyboard.press(key.replace('Space', ' '));
  };
  await press('Tab Tab Tab Tab ArrowRight ArrowDown Enter');
  await press('ArrowRight ArrowRight ArrowRight ArrowRight Space');
  await logged(1);
  await press('ArrowRight ArrowRight ArrowDown');
  assert.match(await text('#preview:not([hidden])'), /Ranger attacks Mage/);
  await press('Enter');
  await logged(2);
  await press('u');
  await logged(1);
  await press('e');
  await logged(2);
  assert.equal(await text('#turn'), 'Ember’s turn');
});

test('on a phone it all fits, and one tap previews and a second attacks', async () => {
  await page.setViewport({ width: 360, height: 740, hasTouch: true });
  await page.waitForSelector('.unit');
  const size = await page.$eval('html', (html) => [html.scrollWidth, html.scrollHeight]);
  assert.deepEqual(size, [360, 740]);
  await page.tap(tile(RANGER));
  await page.tap(tile(LOOKOUT));
  await logged(1);
  const state = await hash();
  await page.tap(tile(MAGE));
  await page.waitForSelector('#preview:not([hidden])');
  assert.equal(await hash(), state);
  await page.tap(tile(MAGE));
  await logged(2);
});

// Puppeteer emulates media features only in Chromium.
if (inChromium) {
  test('with reduced motion, nothing moves', async () => {
    await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
    await page.click(tile(RANGER));
    await holdAt('walk', () => page.click(tile(LOOKOUT)));
    const frames = await page.evaluate(() =>
      document.getAnimations().flatMap((animation) => animation.effect.getKeyframes()),
    );
    assert.deepEqual(frames, []);
  });
}

test('Drain heals the mage, and the log shows why', async () => {
  await order(tile(RANGER), tile(LOOKOUT));
  await order(tile(MAGE));
  await order(tile('1,3'), tile('4,3'));
  await order('#end');
  await order(tile(MAGE), tile('5,2'));
  await order('#cast', tile('4,3'));
  const chain = ['unit.cast', 'ability.used', 'unit.damaged', 'unit.healed'];
  const selector = chain.map((name) => `[data-event="${name}"]`).join(' ');
  assert.match(await text(`#log ${selector}`), /^Mage heals \d$/);
});

test('a battle ends in victory, and can be played again', async () => {
  const start = await page.$$eval('.tile', (tiles) => tiles.map((tile) => tile.ariaLabel));
  // Azure closes in and attacks while Ember waits.
  await page.evaluate(async () => {
    const log = document.querySelector('#log ol');
    function play(...request) {
      const shown = new Promise((done) =>
        new MutationObserver(done).observe(log, { childList: true }),
      );
      world.emit(...request);
      return shown;
    }
    const side = (name) =>
      [...world.query({ required: ['Unit'] })].filter(
        (unit) => world.get(unit, 'Unit').side === name,
      );
    while (!world.resource('Battle').winner) {
      for (const entityId of side('azure')) {
        const prey = world.get(side('ember')[0] ?? entityId, 'Position');
        const far = ({ x, y }) => Math.hypot(x - prey.x, y - prey.y);
        const [to] = world
          .ask('unit.reach', { entityId })
          .cells.toSorted((a, b) => far(a) - far(b));
        if (to) await play('unit.move', { entityId, to });
        const [targetId] = world.ask('unit.targets', { entityId }).targetIds;
        if (targetId) await play('unit.attack', { entityId, targetId });
      }
      if (!world.resource('Battle').winner) await play('turn.end');
    }
  });
  assert.equal(await text('#victory:not([hidden]) #winner'), 'Azure wins');

  await order('#again');
  assert.deepEqual(
    await page.$$eval('.tile', (tiles) => tiles.map((tile) => tile.ariaLabel)),
    start,
  );
  assert.deepEqual([await count('.unit'), await count('#victory[hidden]')], [6, 1]);
});

test('orders given during an animation wait their turn, and the last can be undone', async () => {
  await page.click(tile(RANGER));
  await holdAt('walk', () => page.click(tile(LOOKOUT)));
  await page.click('#end');
  assert.equal(await text('#turn'), 'Azure’s turn');
  await page.click('#undo');
  await logged(1);
  assert.equal(await count(await figureAt(LOOKOUT)), 1);
  assert.equal(await text('#turn'), 'Azure’s turn');
});

test('a double click chooses, moves, ends the turn or restarts just once', async () => {
  await doubleClick(page, tile(RANGER));
  assert.equal(await count('[data-mark="chosen"]'), 1);
  for (const [entries, selector] of [tile(LOOKOUT), '#end', '#restart'].entries()) {
    await doubleClick(page, selector);
    await logged(entries + 1);
  }
  assert.deepEqual([await count('#log ol > li'), await text('#refusal')], [3, '']);
});

test('a turn cannot be ended before it has been shown to begin', async () => {
  await holdAt('banner', () => page.keyboard.press('e'));
  await page.keyboard.press('e');
  await page.click('#end');
  await page.evaluate(() => held.finish());
  await page.waitForSelector('#log ol > li');
  assert.deepEqual([await count('#log ol > li'), await text('#turn')], [1, 'Ember’s turn']);
});

test('an order after End turn is refused for that reason, while the old turn still shows', async () => {
  await page.click(tile(RANGER));
  await holdAt('walk', () => page.click(tile(LOOKOUT)));
  await page.click('#end');
  await page.click(tile('1,3'));
  await page.click(tile('2,3'));
  assert.equal(await text('#refusal'), 'This turn has been ended.');
});

test("under the banner, a click is for the new turn's units and not the old one's", async () => {
  await page.click(tile(RANGER));
  await holdAt('banner', () => page.click('#end'));
  await page.click(tile('2,1'));
  await page.click(tile('1,3'));
  await page.click(tile(KNIGHT));
  await page.click(tile('5,3'));
  await page.evaluate(() => held.finish());
  await logged(2);
  assert.equal(await text('#log ol > :last-child'), 'Knight goes to F4');
  assert.equal(await text('#refusal'), '');
});

test('a killing blow is logged as the health that the bar held', async () => {
  const mage = await figureAt(MAGE);
  await order(tile(RANGER), tile(LOOKOUT));
  await order(tile(MAGE));
  await order(tile('1,3'), tile('4,3'));
  await order('#end');
  await order(tile(MAGE), tile('5,3'));
  await order('#end');
  const [hp] = await barOf(mage);
  await order(tile('4,3'), tile('5,3'));
  const blow = await text('#log ol > :last-child [data-event="unit.damaged"] > span');
  assert.match(blow, new RegExp(`^Mage takes ${hp} \\(\\d − \\d overkill\\)$`));
});

test('D says why there is no Drain to cast', async () => {
  await page.keyboard.press('d');
  assert.equal(await text('#refusal'), 'Choose a mage first.');
  await page.click(tile('1,3'));
  await page.keyboard.press('d');
  assert.equal(await text('#refusal'), 'Only a mage can drain.');
});

const hand = () => page.$$eval('#hand button b', (names) => names.map((b) => b.textContent));

test('two at one screen see the hand in turn, and the other answers a tribute', async () => {
  assert.deepEqual(await hand(), ['Volley', 'Tribute']);
  await order('#hand .tribute');
  assert.equal(await text('#card h2'), 'Ember, pay the tribute');
  assert.deepEqual([await count('[data-mark="target"]'), await count('#end:disabled')], [3, 1]);
  await page.keyboard.press('e');
  assert.equal(await text('#refusal'), 'The game is waiting for a choice.');
  await order(tile(MAGE));
  assert.equal(await text('#log ol > :last-child'), 'Mage pays the tributeMage takes 5');
  assert.equal(await count('#hand button:enabled'), 0);

  await page.click('#undo');
  await logged(1);
  await order(tile(KNIGHT));
  await order('#end');
  assert.deepEqual(await hand(), ['Mend', 'Tribute']);
  await order('#hand .mend');
  assert.match(await text('#log ol > :last-child'), /Knight heals 3/);
});

test('a reload keeps the game, its log and its undo, even in the middle of a choice', async () => {
  await order(tile(RANGER), tile(LOOKOUT));
  const earlier = await hash();
  await order('#hand .tribute');
  const seen = async () => [await hash(), await text('#log'), await text('#card h2')];
  const before = await seen();
  await page.reload();
  await logged(2);
  assert.deepEqual(await seen(), before);
  await page.click('#undo');
  await logged(1);
  assert.equal(await hash(), earlier);
});

test('the bot hides its hand, answers a tribute and plays its turn, which undo takes back', async () => {
  await page.goto(`${server.url}tactics/?seed=32&bot`);
  await page.waitForSelector('.unit');
  await page.evaluate(controlAnimations);
  assert.equal(await page.evaluate(() => [...world.query({ required: ['Face'] })].length), 2);
  await page.click('#hand .tribute');
  await logged(2);
  const state = await hash();
  await page.click('#end');
  await page.waitForSelector('#log [data-event="unit.move"]');
  await page.waitForSelector('#end:enabled, [data-mark="target"]');
  assert.ok(!(await hand()).includes('Tribute'));
  await page.click('#undo');
  await logged(2);
  assert.equal(await hash(), state);
});
