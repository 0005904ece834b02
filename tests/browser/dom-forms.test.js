import assert from 'node:assert/strict';
import { test } from 'node:test';
import { wiredPages } from '../js/support/wired-page.js';

const open = wiredPages();
const form = (name, controls) => `<form data-emit="${name}">${controls}<button>Go</button></form>`;
const UNIT = form(
  'unit.create',
  `<input name="name" value="Ada"> <input name="hp" value="1"> <input name="speed">
   <input name="flying" type="checkbox">
   <input name="side" type="radio" value="red" checked> <input name="side" type="radio" value="blue">`,
);
const ADA = { name: 'Ada', hp: 1, flying: false, side: 'red' };

async function submit(page) {
  await page.$eval('button', (button) => button.click());
  return (await page.heard())[0]?.[1];
}

test('a form converts its values by the schema, and does not leave the page', async () => {
  const page = await open(UNIT);
  await page.fill('[name=hp]', '  12 ');
  await page.keyboard.press('Enter');
  assert.deepEqual(await page.heard(), [['unit.create', { ...ADA, hp: 12 }]]);

  await page.fill('[name=speed]', '\u22121.5e1');
  await page.fill('[name=hp]', '+７');
  await page.click('[name=flying]');
  await page.click('[value=blue]');
  assert.deepEqual(await submit(page), { ...ADA, hp: 7, speed: -15, flying: true, side: 'blue' });
  assert.ok(!page.url().includes('?'));
});

test('a bad value is shown on its control, emits nothing, and can be put right', async () => {
  const page = await open(UNIT);
  for (const [name, text, message] of [
    ['hp', '', /whole number/],
    ['hp', '1.5', /whole number/],
    ['hp', '0x10', /whole number/],
    ['hp', '1,000', /no comma/],
    ['hp', '256', /from 0 to 255/],
    ['speed', '1,5', /Use a point for decimals/],
    ['speed', '12px', /Enter a number/],
    ['speed', '1e39', /too large/],
  ]) {
    await page.fill(`[name=${name}]`, text);
    await page.focus('button');
    assert.equal(await submit(page), undefined, text);
    assert.match(await page.complaint(`[name=${name}]`), message);
    assert.equal(await page.evaluate(() => document.activeElement.name), name);
    await page.fill(`[name=${name}]`, '1');
    assert.equal(await page.complaint(`[name=${name}]`), '');
  }
  assert.deepEqual(await submit(page), { ...ADA, speed: 1 });
});

test('a radio group with no choice asks for one', async () => {
  const page = await open(UNIT.replace(' checked', ''));
  assert.equal(await submit(page), undefined);
  assert.equal(await page.complaint('[name=side]'), 'Choose one of: red, blue.');
  await page.$eval('[value=blue]', (radio) => (radio.checked = true));
  assert.equal((await submit(page)).side, 'blue');
});

test('a number input that holds no number is not taken for an empty one', async () => {
  const page = await open(
    form('sound.set', '<input name="volume" type="number">').replace('<form', '<form novalidate'),
  );
  await page.type('input', '1e');
  assert.equal(await submit(page), undefined);
});

test('multiple selects, groups of boxes and repeated inputs fill arrays', async () => {
  const page = await open(
    form(
      'unit.equip',
      `<select name="slots" multiple><option>1<option>2<option>3</select>
       <input name="tags" type="checkbox" value="a, b"> <input name="tags" type="checkbox" value="c">
       <input name="weights"> <input name="weights" id="second">`,
    ),
  );
  assert.deepEqual(await submit(page), {});
  await page.select('select', '1', '3');
  await page.click('[name=tags]');
  await page.fill('#second', '0,5');
  assert.equal(await submit(page), undefined);
  assert.match(await page.complaint('#second'), /point/);
  await page.fill('#second', '0.5');
  assert.deepEqual(await submit(page), { slots: [1, 3], weights: [0.5], tags: ['a, b'] });
});

test('one text fills an array, with commas or as JSON', async () => {
  const inputs = ['slots', 'weights', 'tags', 'tint'].map((name) => `<input name="${name}">`);
  const page = await open(form('unit.equip', inputs.join('')));
  await page.fill('[name=slots]', ' 1, 2 3,');
  await page.fill('[name=tags]', 'big axe, bow');
  await page.fill('[name=tint]', '[1, 2]');
  assert.equal(await submit(page), undefined);
  assert.equal(await page.complaint('[name=tint]'), 'Give 3 values.');
  await page.fill('[name=tint]', '[1, 2, 3]');
  await page.fill('[name=weights]', '1,5 2,5');
  assert.equal(await submit(page), undefined);
  assert.match(await page.complaint('[name=weights]'), /point/);
  await page.fill('[name=weights]', '');
  assert.deepEqual(await submit(page), {
    slots: [1, 2, 3],
    tags: ['big axe', 'bow'],
    tint: [1, 2, 3],
  });
});

test('paths fill structs and their lists, and blank rows are left out', async () => {
  const names = ['to.x', 'to.y', 'path[0].x', 'path[0].y', 'path.1.x', 'path.1.y'];
  const page = await open(form('unit.move', names.map((n) => `<input name="${n}">`).join('')));
  assert.deepEqual(await submit(page), {});
  await page.fill('[name="to.x"]', '1');
  assert.equal(await submit(page), undefined);
  assert.match(await page.complaint('[name="to.y"]'), /whole number/);
  for (const name of ['to.y', 'path.1.x', 'path.1.y']) await page.fill(`[name="${name}"]`, '2');
  assert.deepEqual(await submit(page), { to: { x: 1, y: 2 }, path: [{ x: 2, y: 2 }] });
});

test('JSON in a control is checked as typed values are', async () => {
  const page = await open(form('unit.move', '<textarea name="path"></textarea>'));
  for (const [text, message] of [
    ['[{x: 1}]', /not valid JSON/],
    ['[{"x": 1, "z": 2}]', /the fields x, y/],
    ['[{"x": 1, "y": 0.5}]', /^y: Enter a whole number/],
  ]) {
    await page.fill('textarea', text);
    assert.equal(await submit(page), undefined);
    assert.match(await page.complaint('textarea'), message);
  }
  await page.fill('textarea', '[{"x": 1, "y": 2}]');
  assert.deepEqual(await submit(page), { path: [{ x: 1, y: 2 }] });
});

test('data-payload and the submit button add fields, and disabled controls do not', async () => {
  const page = await open(`<form data-emit="sound.set" data-payload='{"volume": 1}'>
    <fieldset disabled><input name="volume" value="0"></fieldset>
    <button name="mode" value="mono">Mono</button> <button name="mode" value="stereo">Stereo</button>
    <button id="reset" data-emit="score.reset">Reset</button></form>`);
  await page.click('[value=stereo]');
  await page.click('#reset');
  assert.deepEqual(await page.heard(), [
    ['sound.set', { volume: 1, mode: 'stereo' }],
    ['score.reset', {}],
  ]);
});

test('controls that do not match the fields are the fault of the page', async () => {
  const page = await open(UNIT.replace('name="speed"', 'name="sped"'));
  assert.equal(await submit(page), undefined);
  assert.match((await page.reported())[0].message, /^<form .*'sped'. Did you mean 'speed'/);

  await page.$$eval('[name=sped], [name=hp]', (all) => all.forEach((input) => input.remove()));
  assert.equal(await submit(page), undefined);
  assert.match((await page.reported())[0].message, /No control is named 'hp'/);

  await page.$eval('form', (form) =>
    form.insertAdjacentHTML('beforeend', '<input type="hidden" name="hp">'),
  );
  assert.equal(await submit(page), undefined);
  assert.match((await page.reported())[0].message, /^<input name="hp">: Enter a whole number/);
});

test('a lone control emits as it changes', async () => {
  const page = await open(`<input id="points" data-emit="score.add" name="points">
    <select data-emit="sound.set" data-field="mode"><option>mono<option>Stereo</select>
    <input id="muted" type="checkbox" data-emit="sound.set" name="muted" checked>
    <input id="volume" type="range" data-emit="sound.set" name="volume" value="50">
    <input id="a" type="checkbox" data-emit="unit.equip" name="tags" value="a" checked>
    <input id="b" type="checkbox" data-emit="unit.equip" name="tags" value="b">`);
  await page.type('#points', 'x\n');
  assert.match(await page.complaint('#points'), /whole number/);
  await page.fill('#points', ' 5');
  await page.keyboard.press('Enter');
  await page.select('select', 'Stereo');
  await page.click('#muted');
  await page.focus('#volume');
  await page.keyboard.press('ArrowRight');
  await page.click('#b');
  assert.deepEqual(await page.heard(), [
    ['score.add', { points: 5 }],
    ['sound.set', { mode: 'stereo' }],
    ['sound.set', { muted: false }],
    ['sound.set', { volume: 51 }],
    ['unit.equip', { tags: ['a', 'b'] }],
  ]);
});

test('an event that goes by reference gets values by the kind of control', async () => {
  const controls = `<input name="elements" value="7"> <input name="size" type="number" value="7">
    <input name="on" type="checkbox">`;
  const page = await open(form('menu.opened', controls));
  assert.deepEqual(await submit(page), { elements: '7', size: 7, on: false });
});
