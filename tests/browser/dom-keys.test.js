/* global world, dom, unbind */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { leaveAndReturn } from '../js/support/hurried.js';
import { wiredPages } from '../js/support/wired-page.js';

const open = wiredPages();
const RESET = '<button data-emit="score.reset">R</button>';

async function openWithKeys(html) {
  const page = await open(html);
  await page.evaluate(() => {
    const add = (points) => ['score.add', { points }];
    const left = { down: add(1), up: add(-1) };
    globalThis.unbind = dom.bindKeys(world, {
      KeyA: left,
      ArrowLeft: left,
      Space: { down: add(2) },
      KeyR: { down: add(3), repeat: true },
      KeyX: { down: add('many') },
    });
  });
  const points = async () => (await page.heard()).map(([name, data]) => data.points ?? name);
  return { page, keyboard: page.keyboard, points };
}

test('a key emits as it goes down and up, and repeats only if asked to', async () => {
  const { keyboard, points } = await openWithKeys();
  for (const key of ['KeyA', 'KeyR']) {
    await keyboard.down(key);
    await keyboard.down(key);
    await keyboard.up(key);
  }
  assert.deepEqual(await points(), [1, -1, 3, 3]);
});

test('keys that share a binding come up with the last of them', async () => {
  const { keyboard, points } = await openWithKeys();
  await keyboard.down('KeyA');
  await keyboard.press('ArrowLeft');
  assert.deepEqual(await points(), [1, 1]);
  await keyboard.up('KeyA');
  assert.deepEqual(await points(), [-1]);
});

test('typing in a field, even in a shadow root, and shortcuts are left alone', async () => {
  const { page, keyboard, points } = await openWithKeys(
    '<input><p contenteditable>-</p><div></div>',
  );
  await keyboard.down('Control');
  await keyboard.press('KeyA');
  await keyboard.up('Control');
  await page.type('input', 'a r');
  await page.type('p', 'a');
  await page.$eval('div', (host) => {
    host.attachShadow({ mode: 'open' }).appendChild(document.createElement('textarea')).focus();
  });
  await keyboard.type('a');
  assert.deepEqual(await points(), []);
  assert.equal(await page.$eval('input', (input) => input.value), 'a r');
});

test('a held key comes up in a field, on losing the focus, and on undoing', async () => {
  const { page, keyboard, points } = await openWithKeys('<input>');
  await keyboard.down('KeyA');
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  assert.deepEqual(await points(), [1, -1]);
  await keyboard.up('KeyA');

  await keyboard.down('KeyA');
  await page.focus('input');
  await keyboard.up('KeyA');
  assert.deepEqual(await points(), [1, -1]);

  await page.$eval('input', (input) => input.blur());
  await keyboard.down('KeyA');
  await page.evaluate(() => unbind());
  await keyboard.press(' ');
  assert.deepEqual(await points(), [1, -1]);
});

test('Space presses a button reached by Tab, but not one that was clicked', async () => {
  const { page, keyboard, points } = await openWithKeys(
    '<button data-emit="score.reset">R</button>',
  );
  await keyboard.press('Tab');
  await keyboard.press(' ');
  await keyboard.press('KeyR');
  assert.deepEqual(await points(), ['score.reset', 3]);
  await page.click('button');
  await keyboard.press(' ');
  assert.deepEqual(await points(), ['score.reset', 2]);
});

test('bad keys, names and payloads are named', async () => {
  const { page, keyboard } = await openWithKeys();
  const bind = (keys) => page.evaluate((keys) => dom.bindKeys(world, keys), keys);
  await assert.rejects(bind({ w: { down: ['score.reset'] } }), /'w' is not .*'KeyW'/);
  await assert.rejects(bind({ KeyW: { down: 'score.reset' } }), /\[name\] or \[name, payload\]/);
  await assert.rejects(bind({ KeyW: { down: ['score.rest'] } }), /Did you mean 'score.reset'/);
  await keyboard.press('KeyX');
  assert.equal((await page.reported())[0].code, 'INVALID_VALUE');
});

test('a clicked button leaves Space to the game after a visit to another tab', async () => {
  const { page, keyboard, points } = await openWithKeys(RESET);
  await page.click('button');
  await leaveAndReturn(page);
  await keyboard.press(' ');
  assert.deepEqual(await points(), ['score.reset', 2]);
});

test('so does one whose press was called off, or whose click bound the keys', async () => {
  const { page, keyboard, points } = await openWithKeys(RESET);
  await page.hover('button');
  await page.mouse.down();
  await page.mouse.move(300, 300);
  await page.mouse.up();
  await keyboard.press(' ');
  assert.deepEqual(await points(), [2]);

  await page.$eval('button', (button) => {
    unbind();
    button.blur();
    button.onclick = () => dom.bindKeys(world, { Space: { down: ['score.add', { points: 7 }] } });
  });
  await page.click('button');
  await keyboard.press(' ');
  assert.deepEqual(await points(), ['score.reset', 7]);
});

test('a clicked button takes Space again once Tab or a script has come back to it', async () => {
  const { page, keyboard, points } = await openWithKeys(`${RESET}<input>`);
  await page.click('button');
  await keyboard.press('Tab');
  await keyboard.down('Shift');
  await keyboard.press('Tab');
  await keyboard.up('Shift');
  await keyboard.press(' ');
  await page.click('button');
  await page.focus('input');
  await page.focus('button');
  await keyboard.press(' ');
  assert.deepEqual(await points(), Array(4).fill('score.reset'));
});

test('Space goes to the game from a slider, and from a box or radio button that was clicked', async () => {
  const { page, keyboard, points } = await openWithKeys(`<input type=range><input type=radio>
    <label for=box>Box</label><input id=box type=checkbox>`);
  for (const selector of ['[type=range]', '[type=radio]', 'label']) {
    await page.click(selector);
    await keyboard.press(' ');
    assert.deepEqual(await points(), [2], selector);
  }
  await page.focus('[type=range]');
  await keyboard.press('ArrowLeft');
  await keyboard.press(' ');
  assert.deepEqual(await points(), [2]);
});
