/* global world */
import assert from 'node:assert/strict';
import { after, afterEach, before, beforeEach, test } from 'node:test';
import { launchTestBrowser, openPage, serveWeb } from '../js/support/browser.js';

let server, browser, page, errors;

before(async () => {
  server = await serveWeb();
  browser = await launchTestBrowser();
});

after(async () => {
  await browser?.close();
  await server?.close();
});

beforeEach(async () => {
  ({ page, errors } = await openPage(browser, `${server.url}breakout/`));
  await page.waitForFunction(() => globalThis.world?.tickCount > 0);
});

afterEach(async () => {
  await page.close();
  assert.deepEqual(errors, []);
});

const hud = (id) => page.$eval(`#${id}`, (output) => output.textContent);
const phase = () => page.$eval('main', (main) => main.dataset.phase);
const count = (component) =>
  page.evaluate((name) => world.query({ required: [name] }).size, component);
const positionOf = (component) =>
  page.evaluate((name) => {
    const [entity] = world.query({ required: [name] });
    return world.get(entity, 'Position');
  }, component);

/** Lets the page's own loop run. */
async function waitTicks(ticks) {
  const start = await page.evaluate(() => world.tickCount);
  await page.waitForFunction((end) => world.tickCount >= end, {}, start + ticks);
}

/** Plays at full speed, by requests alone, until `event`. `skilled` says whether to catch or dodge. */
function playUntil(event, { skilled }) {
  return page.evaluate(
    (event, skilled) => {
      const balls = world.query({ required: ['Ball'] });
      let done = false;
      const stop = world.listen(event, () => (done = true));
      for (let tick = 0; !done; tick++) {
        if (tick > 200_000) throw new Error(`${event} was never emitted.`);
        world.emit('game.launchRequest');
        const [{ x }] = [...balls]
          .map((ball) => world.get(ball, 'Position'))
          .sort((a, b) => b.y - a.y);
        const away = x < world.resource('Field').width / 2 ? x + 200 : x - 200;
        world.emit('paddle.aimRequest', { x: skilled ? x + 35 * Math.sin(tick / 50) : away });
        world.tick();
      }
      stop();
    },
    event,
    skilled,
  );
}

test('launch breaks bricks and raises the score, and reset shows 0', async () => {
  const bricks = await count('Brick');
  assert.equal(await hud('score'), '0');

  await page.click('#launch');
  await page.waitForFunction(() => Number(document.querySelector('#score').textContent) > 0);
  await page.evaluate(() => (world.paused = true));
  assert.ok((await count('Brick')) < bricks);
  assert.equal(await hud('score'), await page.evaluate(() => `${world.resource('Score').total}`));

  await page.click('#reset');
  assert.equal(await hud('score'), '0');
  assert.equal(await page.evaluate(() => world.resource('Score').total), 0);
});

test('after 100 restarts the listener count is what it was', async () => {
  const listeners = () => page.evaluate(() => world.getEventBus().listenerCount());
  const [listenersAtFirst, bricks] = [await listeners(), await count('Brick')];
  assert.ok(listenersAtFirst > bricks, 'each brick has a listener of its own');

  for (let restart = 0; restart < 100; restart++) {
    await playUntil('brick.destroyed', { skilled: true });
    await page.$eval('#restart', (button) => button.click());
  }
  assert.equal(await listeners(), listenersAtFirst);
  assert.equal(await count('Brick'), bricks);
  assert.equal(await count('Ball'), 1);
  assert.equal(await hud('score'), '0');
});

test('pause holds the ball still until it is resumed', async () => {
  await page.click('#launch');
  await page.click('#pause');
  const held = await positionOf('Ball');
  await waitTicks(5);
  assert.equal(await phase(), 'paused');
  assert.deepEqual(await positionOf('Ball'), held);

  await page.click('#pause');
  await waitTicks(5);
  assert.notDeepEqual(await positionOf('Ball'), held);
});

test('the keyboard steers, launches, pauses and restarts', async () => {
  for (const [key, direction] of Object.entries({ ArrowLeft: -1, ArrowRight: 1 })) {
    const from = await positionOf('Paddle');
    await page.keyboard.down(key);
    await waitTicks(10);
    await page.keyboard.up(key);
    assert.equal(Math.sign((await positionOf('Paddle')).x - from.x), direction);
  }
  for (const [key, expected] of Object.entries({ ' ': 'playing', p: 'paused', r: 'ready' })) {
    await page.keyboard.press(key);
    assert.equal(await phase(), expected);
  }
});

test('the pointer moves the paddle, and the marker follows the served ball', async () => {
  const field = await (await page.$('canvas')).boundingBox();
  for (const fraction of [0.25, 0.75]) {
    await page.click('#restart');
    const x = field.x + field.width * fraction;
    await page.mouse.move(x, field.y + field.height / 2);
    await waitTicks(20);
    const marker = await (await page.$('#marker')).boundingBox();
    assert.ok(Math.abs(marker.x + marker.width / 2 - x) < 2, `the marker is at ${marker.x}`);
  }
});

test('the canvas shows a brick until it is destroyed', async () => {
  const isDrawn = ({ x, y }) =>
    page.$eval(
      'canvas',
      (canvas, x, y) => {
        const scale = canvas.width / world.resource('Field').width;
        return canvas.getContext('2d').getImageData(x * scale, y * scale, 1, 1).data[3] === 255;
      },
      x,
      y,
    );
  await page.evaluate(() =>
    world.getEventBus().once('brick.destroyed', (brick) => (globalThis.broken = brick)),
  );
  await playUntil('paddle.struck', { skilled: true });
  await page.click('#pause');
  const broken = await page.evaluate(() => globalThis.broken);
  await waitTicks(60);
  assert.equal(await isDrawn(broken), false);

  await page.click('#restart');
  await waitTicks(2);
  assert.equal(await isDrawn(broken), true);
});

test('the combo system counts bricks between touches of the paddle', async () => {
  await page.evaluate(() => (world.paused = true));
  await playUntil('combo.extended', { skilled: true });
  assert.ok(Number(await hud('combo')) >= 2);
  await page.evaluate(() => world.emit('game.restartRequest'));
  assert.equal(await hud('combo'), '0');
  await playUntil('brick.destroyed', { skilled: true });
  assert.equal(await hud('combo'), '1');
  await playUntil('paddle.struck', { skilled: true });
  assert.equal(await hud('combo'), '0');
});

test('clearing the wall starts the next level', async () => {
  await playUntil('wall.cleared', { skilled: true });
  assert.equal(await hud('level'), '2');
  assert.equal(await phase(), 'ready');
  assert.ok((await count('Brick')) > 0);
});

test('losing every life ends the game, and the next keeps the best score', async () => {
  while ((await phase()) !== 'over') await playUntil('ball.lost', { skilled: false });
  assert.equal(await hud('lives'), '0');
  const score = await hud('score');
  assert.ok(Number(score) > 0);

  await page.click('#launch');
  assert.deepEqual([await hud('lives'), await hud('score'), await hud('best')], ['3', '0', score]);
});

test('the whole game fits on a phone', async () => {
  await page.setViewport({ width: 360, height: 740 });
  const size = await page.$eval('html', (html) => [html.scrollWidth, html.scrollHeight]);
  assert.deepEqual(size, [360, 740]);
});
