/* global world, drawFrame */
import assert from 'node:assert/strict';
import { after, afterEach, before, beforeEach, test } from 'node:test';
import { inChromium, launchTestBrowser, newPage, serveWeb } from '../js/support/browser.js';
import { doubleClick } from '../js/support/hurried.js';

let web, browser, page, start;
const complaints = [];

/** Software GL is slow, so a frame is drawn only when a test asks for one. */
function holdFrames() {
  const waiting = [];
  let now = 0;
  globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
  globalThis.drawFrame = () => {
    now += 1000 / 60;
    for (const callback of waiting.splice(0)) callback(now);
  };
}

async function openSwarm(prepare, media) {
  const opened = await newPage(browser);
  opened.on('pageerror', (error) => complaints.push(error.message));
  opened.on('console', (message) => {
    // Chromium remarks on having no GPU.
    if (
      !['error', 'warn'].includes(message.type()) ||
      /GPU stall|software WebGL/.test(message.text())
    )
      return;
    complaints.push(message.text());
  });
  await opened.setViewport({ width: 360, height: 640 });
  if (media) await opened.emulateMediaFeatures(media);
  await opened.evaluateOnNewDocument(prepare);
  await opened.goto(`${web.url}swarm/`);
  return opened;
}

const until = (check, ...args) => page.waitForFunction(check, { polling: 20 }, ...args);
const shows = (selector, text) =>
  until((selector, text) => document.querySelector(selector)?.textContent === text, selector, text);
const tick = (count) =>
  page.evaluate((count) => {
    for (let i = 0; i < count; i++) world.tick();
  }, count);
const lure = () =>
  page.evaluate(() => world.get(world.getEventBus().latest('lure.created').entityId, 'Lure'));

/** How many motes lie within `radius` of a point. */
const near = (x, y, radius) =>
  page.evaluate(
    (x, y, radius) => {
      let found = 0;
      world.query({ required: ['Position'] }).chunks(({ count, Position }) => {
        for (let i = 0; i < count; i++)
          found += Math.hypot(Position.x[i] - x, Position.y[i] - y) < radius;
      });
      return found;
    },
    x,
    y,
    radius,
  );

/** The share of the canvas that is lit, and whether its centre is. */
const draw = () =>
  page.evaluate(() => {
    drawFrame();
    const canvas = document.querySelector('canvas');
    const { width, height } = canvas;
    const copy = new OffscreenCanvas(width, height).getContext('2d');
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, width, height);
    const lit = Array.from(
      { length: width * height },
      (_, i) => data[4 * i] + data[4 * i + 2] > 100,
    );
    return {
      share: lit.filter(Boolean).length / lit.length,
      centre: lit[(width * (height + 1)) / 2],
    };
  });

before(async () => {
  [web, browser] = await Promise.all([serveWeb(), launchTestBrowser()]);
  page = await openSwarm(holdFrames);
  await shows('#count b', '50,000');
  await until(() => world.resource('View').bottom > 1);
  await tick(180);
  start = await page.evaluateHandle(() => world.snapshot());
});
beforeEach(() =>
  page.evaluate((start) => (world.restore(start), document.activeElement.blur()), start),
);
afterEach(() => assert.deepEqual(complaints.splice(0), []));
after(() => Promise.all([browser?.close(), web?.close()]));

test('the frame loop moves all 50,000 entities', async () => {
  const moved = await page.evaluate(() => {
    const places = () => {
      const all = [];
      world
        .query({ required: ['Position'] })
        .chunks(({ Position: { x, y } }) => x.forEach((_, i) => all.push(`${x[i]},${y[i]}`)));
      return all;
    };
    const before = places();
    for (let i = 0; i < 3; i++) drawFrame();
    return places().filter((place, i) => place !== before[i]).length;
  });
  assert.equal(moved, 50_000);
});

test("a shape's button changes what is drawn: the galaxy has a core, and the knot a hole", async () => {
  const galaxy = await draw();
  await page.click('#knot');
  await shows('[aria-pressed=true]', 'knot');
  await tick(240);
  const knot = await draw();
  assert.deepEqual([galaxy.centre, knot.centre], [true, false]);
  for (const { share } of [galaxy, knot]) assert.ok(share > 0.03 && share < 0.5, `${share} is lit`);
});

test('the pointer draws motes to it, and a click scatters them', async () => {
  const place = [0.5, -0.5, 0.25];
  const atFirst = await near(...place);
  await page.mouse.move(270, 230);
  await tick(60);
  const lured = await near(...place);
  await page.mouse.click(270, 230);
  await until(() => document.querySelector('.ripple'));
  await tick(15);
  assert.ok(lured > 2 * atFirst, `${atFirst} became ${lured}`);
  assert.ok((await near(...place)) < lured / 2);
});

test('keys steer the lure and change the shape', async () => {
  await page.keyboard.down('ArrowLeft');
  await tick(30);
  await page.keyboard.up('ArrowLeft');
  await tick(10);
  const { x, y } = await lure();
  assert.deepEqual([x.toFixed(2), y], ['-0.50', 0]);
  await until(() => document.querySelector('.lure').getBoundingClientRect().right < 120);
  await page.keyboard.press('Digit2');
  await shows('[aria-pressed=true]', 'currents');
});

test('the sliders work by keyboard, and keep their keys from the lure', async () => {
  await page.focus('#count input');
  await page.keyboard.press('ArrowLeft');
  await shows('#count b', '45,000');
  assert.equal(await near(0, 0, 100), 45_000);
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('ArrowRight');
  await shows('#count b', '55,000');
  assert.equal(await near(0, 0, 100), 55_000);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Home');
  await shows('#pull b', 'repels 100%');
  assert.equal((await lure()).pull, -100);
});

test('the controls fit on a phone', async () => {
  const boxes = await page.$$eval('.panel :is(button, input), header', (all) =>
    all.map((node) => node.getBoundingClientRect().toJSON()),
  );
  assert.equal(boxes.length, 9);
  assert.deepEqual(
    boxes.filter(({ left, right, bottom }) => left < 0 || right > 360 || bottom > 640),
    [],
  );
});

test("the inspector opens from its button, and lists the swarm's events", async () => {
  await page.focus('#inspect');
  await page.keyboard.press('Enter');
  await page.evaluate(() => world.emit('swarm.scatterRequest'));
  await until(() => {
    drawFrame();
    return document
      .querySelector('tickwire-inspector[open]')
      ?.shadowRoot.querySelector('tbody')
      ?.textContent.includes('swarm.scattered');
  });
  await page.keyboard.press('Enter');
  assert.equal(await page.$('tickwire-inspector[open]'), null);
});

test('after a click on a slider, the keys still stir and scatter', async () => {
  await page.click('#pull input');
  const { pull } = await lure();
  await page.evaluate(
    () => void world.getEventBus().once('swarm.scattered', (at) => (globalThis.at = at)),
  );
  await page.keyboard.down('ArrowLeft');
  await tick(30);
  await page.keyboard.up('ArrowLeft');
  await page.keyboard.press(' ');
  const { x } = await lure();
  assert.ok(x < 0);
  assert.deepEqual([(await lure()).pull, await page.evaluate(() => globalThis.at?.x)], [pull, x]);
});

test('a pause shows and can be ended, even if it was made in the inspector', async () => {
  const isPaused = () => page.evaluate(() => world.paused);
  await doubleClick(page, '#inspect');
  await page.click('tickwire-inspector >>> header button');
  await page.keyboard.press('Escape');
  await shows('#pause', 'Resume');
  await doubleClick(page, '#pause');
  await shows('#pause', 'Pause');
  assert.equal(await isPaused(), false);
  await page.click('#pause');
  assert.equal(await isPaused(), true);
  await page.click('#pause');
});

test('Escape closes an inspector that was opened from the panel', async () => {
  await page.click('#inspect');
  assert.notEqual(await page.$('tickwire-inspector[open]'), null);
  await page.keyboard.press('Escape');
  assert.equal(await page.$('tickwire-inspector[open]'), null);
});

// Puppeteer emulates media features only in Chromium.
if (inChromium) {
  test('with reduced motion, it starts paused, on a galaxy that has formed', async (t) => {
    const usual = page;
    t.after(() => page.close().then(() => (page = usual).bringToFront()));
    page = await openSwarm(holdFrames, [{ name: 'prefers-reduced-motion', value: 'reduce' }]);
    await shows('#pause', 'Resume');
    const hash = () => page.evaluate(() => (drawFrame(), drawFrame(), world.hash()));
    await until(() => world.resource('View').bottom > 1);
    assert.equal(await hash(), await hash());
    assert.ok((await draw()).share > 0.03);
    await page.click('#pause');
    assert.notEqual(await hash(), await hash());
  });
}

test('without WebGL, the page says so', async () => {
  const plain = await openSwarm(() => (HTMLCanvasElement.prototype.getContext = () => null));
  const alert = await plain.waitForSelector('[role=alert]', { visible: true });
  assert.match(await alert.evaluate((node) => node.textContent), /needs WebGL/);
  assert.equal(await plain.$('.panel'), null);
});
