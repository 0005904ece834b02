/* global games, run, tones */
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { inChromium, launchTestBrowser, openPage, serveWeb } from '../js/support/browser.js';
import { centreOf } from '../js/support/hurried.js';

let web, browser;
before(async () => ([web, browser] = await Promise.all([serveWeb(), launchTestBrowser()])));
after(() => Promise.all([browser?.close(), web?.close()]));

/** The test runs the frames, with `run(frames)`. `tones` counts the sounds that were started. */
function takeControl() {
  let [now, seed, callback] = [0, 1];
  Date.now = () => 1;
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  globalThis.requestAnimationFrame = (next) => ((callback = next), 0);
  globalThis.run = (frames) => {
    for (let i = 0; i < frames; i++) callback((now += 1000 / 60));
  };
  globalThis.tones = 0;
  const { resume } = AudioContext.prototype;
  AudioContext.prototype.resume = function () {
    globalThis.audio = this;
    return resume.call(this);
  };
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function () {
    globalThis.tones++;
    start.call(this);
  };
}

async function open(t, viewport = { width: 900, height: 600 }) {
  const { page, errors } = await openPage(browser, 'about:blank');
  t.after(() => page.close().then(() => assert.deepEqual(errors, [])));
  await page.setViewport(viewport);
  await page.evaluateOnNewDocument(takeControl);
  await page.goto(`${web.url}arena/`);
  await page.waitForFunction('globalThis.games', { polling: 20 });
  return page;
}

const play = (page, frames) => page.evaluate((frames) => run(frames), frames);
const texts = (page, selector) => page.$$eval(selector, (all) => all.map((e) => e.textContent));
const slide = (page, values) =>
  page.evaluate((values) => {
    for (const [id, value] of Object.entries(values)) {
      Object.assign(document.getElementById(id), { value }).dispatchEvent(new Event('input'));
    }
  }, values);

/** Each fighter, as its own peer has it. */
const fighters = (page) =>
  page.evaluate(() =>
    games.map(({ world }, player) =>
      [...world.query({ required: ['Fighter'] })]
        .map((entity) => ({ ...world.get(entity, 'Fighter'), ...world.get(entity, 'Position') }))
        .find((fighter) => fighter.player === player),
    ),
  );

/** Starts a match with no bot, and waits until both can dash. */
async function startDuel(page) {
  await page.click('#bot');
  await page.click('.azure .start');
  await play(page, 140);
}

test('the bot beats an idle player on the worst link, both peers agree, and a rematch starts', async (t) => {
  const page = await open(t);
  await slide(page, { lag: 200, jitter: 100, loss: 50 });
  await page.click('.azure .start');
  await play(page, 150);
  assert.equal(await page.$('.banner:not([hidden])'), null);
  for (let i = 0; i < 100 && (await page.$('.banner[hidden]')); i++) await play(page, 60);
  assert.deepEqual(await texts(page, '.banner strong'), ['Ember wins', 'Ember wins']);
  const [first, second] = await texts(page, '.score');
  assert.match(first, /^[0-2] : 3$/);
  assert.equal(second, first);

  await slide(page, { lag: 0, jitter: 0, loss: 0 });
  await page.click('.ember .start');
  await play(page, 60);
  assert.deepEqual(await texts(page, '.score'), ['0 : 0', '0 : 0']);
  assert.equal(await page.$('.banner:not([hidden])'), null);
});

test('the rollback that is shown follows the lag', async (t) => {
  const page = await open(t);
  const depthAt = async (lag) => {
    await slide(page, { lag, jitter: 0, loss: 0 });
    await play(page, 200);
    await page.evaluate(() => games[1].world.emit('fighter.steer', { x: 0, y: 0 }));
    await play(page, 40);
    return Number((await texts(page, '.azure .depth'))[0]);
  };
  assert.equal(await depthAt(0), 0);
  assert.ok((await depthAt(200)) >= 8);
});

test('two people share the keyboard', async (t) => {
  const page = await open(t);
  await startDuel(page);
  await page.keyboard.down('w');
  await page.keyboard.down('ArrowDown');
  await play(page, 15);
  // To Firefox's driver, 'Enter' is the keypad's.
  await page.keyboard.press(inChromium ? 'Enter' : '\uE006');
  await play(page, 5);
  const [azure, ember] = await fighters(page);
  assert.ok(azure.y < -10 && ember.y > 10);
  assert.deepEqual([azure.charge, ember.charge < 1], [1, true]);
});

test('one finger steers while another dashes', async (t) => {
  const page = await open(t, { width: 375, height: 667, hasTouch: true });
  await startDuel(page);
  await page.evaluate(() => scrollTo(0, 0));
  const [x, y] = await centreOf(page, '.azure .field');
  const finger = await page.touchscreen.touchStart(x, y);
  await finger.move(x, y - 60);
  await page.touchscreen.touchStart(...(await centreOf(page, '.azure .dash')));
  await play(page, 12);
  const [azure] = await fighters(page);
  assert.ok(azure.y < -10 && azure.charge < 1, JSON.stringify(azure));
});

// Firefox starts no audio on a machine that has no sound device.
if (inChromium) {
  test('events make sounds, unless the sound is off', async (t) => {
    const page = await open(t);
    await startDuel(page);
    const soundsOfADash = async () => {
      const before = await page.evaluate(() => tones);
      await page.click('.azure .dash');
      await play(page, 5);
      return (await page.evaluate(() => tones)) - before;
    };
    await page.waitForFunction(() => globalThis.audio?.state === 'running', { polling: 20 });
    assert.ok((await soundsOfADash()) > 0);
    await page.click('#sound');
    await play(page, 300);
    assert.equal(await soundsOfADash(), 0);
  });
}

test('a fall that was a wrong guess is cancelled, and never scores', async (t) => {
  const page = await open(t);
  await slide(page, { lag: 200, jitter: 0, loss: 0 });
  await page.click('#bot');
  await page.click('.azure .start');
  const seen = await page.evaluate(async () => {
    const { cue } = await import('./cues.ts');
    const [{ world }, seen] = [games[1], []];
    const start = () => (seen.push('started'), () => seen.push('stopped'));
    games[0].on('fighter.fell', cue(games[0], start));
    while (world.resource('Round').phase !== 'fighting') run(1);

    // Ember runs for the edge, and turns back sooner than Azure can hear of it.
    const [, ember] = world.query({ required: ['Fighter'] });
    world.emit('fighter.steer', { x: 1, y: 0 });
    while (world.get(ember, 'Position').x < 232) run(1);
    world.emit('fighter.steer', { x: -1, y: 0 });
    run(45);
    return seen;
  });
  assert.deepEqual(seen, ['started', 'stopped']);
  assert.deepEqual(await texts(page, '.score'), ['0 : 0', '0 : 0']);
});
