/* global world, dom, sim, tickwire, schema, undo */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { wiredPages } from '../js/support/wired-page.js';

const open = wiredPages();
const SCORE = '<output data-listen="score.changed" data-field="score">none</output>';
const ADD = `<button data-emit="score.add" data-payload='{"points": 5}'><b>Add</b></button>`;

const change = (page, ...call) =>
  page.evaluate((call) => world.getEventBus().emitChanged(...call), call);
const append = (page, html) =>
  page.evaluate((html) => document.body.insertAdjacentHTML('beforeend', html), html);
const listeners = (page) => page.evaluate(() => world.getEventBus().listenerCount('score.changed'));

test('a button emits its payload, by pointer and by keyboard, unless it is disabled', async () => {
  const page = await open(ADD);
  await page.click('b');
  await page.keyboard.press('Enter');
  await page.$eval('button', (button) => (button.disabled = true));
  await page.click('b');
  assert.deepEqual(await page.heard(), Array(2).fill(['score.add', { points: 5 }]));
});

test('an output keeps its content until there is a value, and then follows it', async () => {
  const page = await open(SCORE);
  assert.equal(await page.text('output'), 'none');
  await change(page, 'score.changed', { score: 3, best: 9 });
  assert.equal(await page.text('output'), '3');
});

test('HTML in a payload shows as text', async () => {
  const page = await open('<p data-listen="chat.said"></p>');
  const text = '<img src="x" onerror="console.error(1)"> &amp;';
  await change(page, 'chat.said', { text });
  assert.equal(await page.text('p'), text);
  assert.equal(await page.$('img'), null);
});

test('elements work once added, follow their attributes, and let go once removed', async () => {
  const page = await open();
  await change(page, 'score.changed', { score: 3, best: 9 });
  await append(page, `<div>${SCORE}${ADD}</div>`);
  assert.equal(await page.text('output'), '3');
  await page.click('button');
  assert.deepEqual((await page.heard()).at(-1), ['score.add', { points: 5 }]);

  await page.$eval('output', (output) => (output.dataset.field = 'best'));
  assert.equal(await page.text('output'), '9');
  await page.$eval('div', (div) => document.body.prepend(div));
  assert.equal(await listeners(page), 1);
  await page.$eval('div', (div) => div.remove());
  assert.equal(await listeners(page), 0);
});

test('an output follows one key and a path, and shows an f32 as it was written', async () => {
  const page = await open();
  const [a, b] = await page.evaluate(() => [world.spawn(), world.spawn()]);
  await append(
    page,
    `<output data-listen="unit.moved" data-key="${a}" data-field="at.x"></output>`,
  );
  await change(page, 'unit.moved', { entityId: a, at: { x: 0.1, y: 0 } }, { perEntity: true });
  await change(page, 'unit.moved', { entityId: b, at: { x: 2, y: 0 } }, { perEntity: true });
  assert.equal(await page.text('output'), '0.1');
});

test('controls and meters take the value as their own', async () => {
  const page = await open(`<progress data-listen="sound.changed" data-field="volume"></progress>
    <input type="checkbox" data-listen="sound.changed" name="muted">
    <input type="radio" data-listen="sound.changed" name="mode" value="mono" checked>
    <input type="radio" data-listen="sound.changed" name="mode" value="stereo">`);
  await change(page, 'sound.changed', { volume: 0.5, muted: true, mode: 'stereo' });
  const values = await page.$$eval('body > *', (all) => all.map((e) => e.checked ?? e.value));
  assert.deepEqual(values, [0.5, true, false, true]);
});

test('bad markup is reported with the element and the nearest name, and the rest works', async () => {
  const page = await open(`<button id="bad" data-emit="scroe.add">Add</button>
    <i data-listen="score.change"></i> <i data-listen="score.changed" data-field="Scor"></i>
    <i data-listen="score.changed"></i> <i data-emit="score.add" data-payload="{points: 5}"></i>
    <i data-emit="score.add" data-payload='{"point": 5}'></i> <input data-emit="score.add">${ADD}`);
  await append(page, '<i data-emit="xyzzy"></i>');
  const reported = await page.reported();
  const expected = [
    /^UNKNOWN_NAME <button id="bad" data-emit="scroe.add">: .* Did you mean 'score.add'\?/,
    /^UNKNOWN_NAME <i data-listen="score.change">: .* Did you mean 'score.changed'\?/,
    /^UNKNOWN_NAME <i .*data-field="Scor">: .* Did you mean 'score'\?/,
    /^INVALID_ARGUMENT .*data-field.* score, best/,
    /^INVALID_VALUE <i .*: data-payload must be JSON/,
    /^UNKNOWN_NAME .* Did you mean 'points'\?/,
    /^INVALID_ARGUMENT <input .*name or data-field/,
    /^UNKNOWN_NAME .*byReference/,
  ];
  assert.equal(reported.length, expected.length);
  reported.forEach(({ code, message }, i) => assert.match(`${code} ${message}`, expected[i]));

  await page.click('#bad');
  await page.click('b');
  assert.equal((await page.reported()).length, 1);
  assert.deepEqual(await page.heard(), [['score.add', { points: 5 }]]);
});

test('a payload that the world refuses is reported with its element', async () => {
  const page = await open(ADD.replace('5', '"five"'));
  await page.click('button');
  assert.match((await page.reported())[0].message, /^<button .*'points' must be an integer/);
});

test('undoing ends buttons and outputs, present and future', async () => {
  const page = await open(SCORE + ADD);
  await page.evaluate(() => undo());
  await append(page, SCORE);
  await page.click('button');
  assert.equal(await listeners(page), 0);
  assert.deepEqual(await page.heard(), []);
});

test('a shadow root works on its own world, where any name will do with no schema', async () => {
  const page = await open('<div></div>');
  const text = await page.$eval('div', (host) => {
    const root = host.attachShadow({ mode: 'open' });
    root.innerHTML = `<form data-emit="door.knocked"><input name="who" value="me"></form>
      <output data-listen="door.knocked" data-field="who"></output>`;
    dom.wire(root, tickwire.createWorld().getEventBus());
    root.firstChild.requestSubmit();
    return root.lastChild.textContent;
  });
  assert.equal(text, 'me');
  assert.deepEqual(await page.heard(), []);
});

test('the bus of a regenerative world sends requests, and shows what is replayed', async () => {
  const page = await open(SCORE + ADD);
  await page.evaluate(() => {
    undo();
    const rules = new sim.GenerativeSimulation(tickwire.createWorld({ schema }));
    const bus = rules.world.getEventBus();
    rules.world.handle('score.add', {
      apply: ({ data }) => bus.emitChanged('score.changed', { score: data.points, best: 0 }),
    });
    const view = new sim.RegenerativeSimulation(world, rules.world.snapshot());
    world.listen('score.add', (payload) => {
      if (!view.replaying) void view.replay(rules.input('score.add', payload).log);
    });
    dom.wire(document, world.getEventBus());
  });
  await page.click('button');
  assert.equal(await page.text('output'), '5');
});

test('a root that was not found, or a world that is not one, is refused', async () => {
  const page = await open();
  await assert.rejects(
    page.evaluate(() => dom.wire(null, world)),
    /The root must be an element/,
  );
  await assert.rejects(
    page.evaluate(() => dom.wire(document, {})),
    /a world or its bus/,
  );
});
