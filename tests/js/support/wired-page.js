/* global world, dom, heard, reported */
import assert from 'node:assert/strict';
import { after, afterEach, before } from 'node:test';
import { launchTestBrowser, openPage } from './browser.js';
import { serveFiles } from './site.js';

const PAGE = `<!doctype html><script type="module">
  import * as tickwire from 'tickwire';
  import * as dom from 'tickwire/dom';
  import * as sim from 'tickwire/sim';

  const schema = tickwire.defineSchema({
    events: {
      'score.changed': { score: 'i32', best: 'i32' },
      'chat.said': { text: 'string' },
      'unit.moved': { entityId: 'entity', at: { x: 'f32', y: 'f32' } },
      'sound.changed': { volume: 'f32', muted: 'bool', mode: ['mono', 'stereo'] },
      'menu.opened': tickwire.byReference(),
    },
    requests: {
      'score.add': { points: 'i32' },
      'score.reset': {},
      'sound.set': { volume: 'f32?', muted: 'bool?', 'mode?': ['mono', 'stereo'] },
      'unit.create': { name: 'string', hp: 'u8', speed: 'f32?', flying: 'bool', side: ['red', 'blue'] },
      'unit.equip': { slots: 'i32[]?', weights: 'f32[]?', tags: 'string[]?', tint: 'u8[3]?' },
      'unit.move': { 'to?': { x: 'i32', y: 'i32' }, 'path?': [{ x: 'i32', y: 'i32' }] },
    },
  });
  const [heard, reported] = [[], []];
  const onError = ({ code, message }) => reported.push({ code, message });
  const world = tickwire.createWorld({ schema, onError });
  world.listen('*', ({ type, data }) => heard.push(data === undefined ? [type] : [type, data]));
  Object.assign(globalThis, { tickwire, dom, sim, schema, world, heard, reported });
</script><body></body>`;

/**
 * For a test file. Returns `open(html)`, which gives a page with that body, wired to a new `world`.
 * A test fails if it leaves anything in the console, or in `onError` that it has not looked at.
 */
export function wiredPages() {
  let server, browser, opened;
  before(async () => {
    server = await serveFiles({ 'index.html': PAGE });
    browser = await launchTestBrowser();
    opened = await openPage(browser, 'about:blank');
  });
  after(async () => {
    await browser?.close();
    server?.close();
  });
  afterEach(async () => {
    const { page, errors } = opened;
    const left = await page.reported();
    assert.deepEqual([...errors.splice(0), ...left], []);
  });

  return async (html = '') => {
    const { page } = opened;
    await page.goto(server.url);
    await page.evaluate((html) => {
      document.body.innerHTML = html;
      globalThis.undo = dom.wire(document.body, world);
    }, html);
    return Object.assign(page, {
      heard: () => page.evaluate(() => heard.splice(0)),
      reported: () => page.evaluate(() => reported.splice(0)),
      text: (selector) => page.$eval(selector, (element) => element.textContent),
      complaint: (selector) => page.$eval(selector, (control) => control.validationMessage),
      async fill(selector, text) {
        await page.$eval(selector, (control) => (control.focus(), control.select()));
        // As a paste does, this gives all the text in one event.
        const insert = (text) => document.execCommand('insertText', false, text);
        await (text ? page.evaluate(insert, text) : page.keyboard.press('Backspace'));
      },
    });
  };
}
