/* global dom, tickwire, frame, clock, alphas, stopLoop */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { wiredPages } from '../js/support/wired-page.js';

const open = wiredPages();

/** A loop whose frames come when `frame(milliseconds)` is called. That returns if one was wanted. */
async function openLoop() {
  const page = await open();
  await page.evaluate(() => {
    let next;
    const [clock, alphas] = [tickwire.createWorld({ step: 0.25 }), []];
    Object.assign(globalThis, {
      clock,
      alphas,
      requestAnimationFrame: (callback) => (next = callback),
      cancelAnimationFrame: () => (next = undefined),
      frame(now) {
        const callback = next;
        next = undefined;
        callback?.(now);
        return Boolean(callback);
      },
    });
    globalThis.stopLoop = dom.startLoop(clock, {
      render: (alpha) => (globalThis.fault?.(), alphas.push(alpha)),
    });
  });
  return page;
}

test('the loop runs the ticks that are due, and renders with alpha, until it is stopped', async () => {
  const page = await openLoop();
  await page.evaluate(() => [5000, 5125, 5562.5].forEach(frame));
  assert.deepEqual(await page.evaluate(() => [clock.tickCount, alphas]), [2, [0, 0.5, 0.25]]);
  assert.equal(await page.evaluate(() => (stopLoop(), frame(6000))), false);
});

test('the time that a tab spent hidden is not made up', async () => {
  const page = await openLoop();
  await page.evaluate(() => [0, 250].forEach(frame));
  const other = await page.browser().newPage();
  await page.waitForFunction(() => document.hidden, { polling: 20 });
  await other.close();
  await page.bringToFront();
  await page.evaluate(() => [60_000, 60_250].forEach(frame));
  assert.equal(await page.evaluate(() => clock.tickCount), 2);
});

test('the loop outlives an error, but ends with its world', async () => {
  const page = await openLoop();
  await page.evaluate(() => (globalThis.fault = () => JSON.parse('{')));
  await assert.rejects(
    page.evaluate(() => frame(0)),
    /JSON/,
  );
  await assert.rejects(
    page.evaluate(() => (clock.dispose(), frame(1))),
    /disposed/,
  );
  assert.equal(await page.evaluate(() => frame(2)), false);
});
