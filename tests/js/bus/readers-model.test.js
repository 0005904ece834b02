// Random operations, from fixed seeds, must leave each reader agreeing with a plain model of it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { addSystem, range, schema } from '../support/readers.js';
import { testSeeds } from '../support/seeds.js';
import { describeCores } from '../support/suites.js';

const payloads = {
  'bell.rung': (n) => ({ n }),
  'note.written': (n) => ({ n, text: 'é'.repeat(n % 40) }),
  'unit.affected': (n) => ({ n }),
  'unit.damaged': (n) => ({ n, amount: n / 3 }),
  'unit.renamed': (n) => ({ n, names: [`${n}`, ''] }),
  'game.saved': (n) => ({ n }),
  'game.autosaved': (n) => ({ n }),
};
const names = Object.keys(payloads);
const bases = {
  'unit.damaged': 'unit.affected',
  'unit.renamed': 'unit.affected',
  'game.autosaved': 'game.saved',
};
const isA = (type, name) => type === name || bases[type] === name;

/** Keeps every event, and works out what has expired only when asked. */
class ModelReader {
  events = [];
  missed = 0;

  constructor(names, { mode, lossless }, isOutside) {
    Object.assign(this, { names, isCursor: mode !== 'lastTick', lossless, isOutside });
  }
  receive(event) {
    if (this.names.some((name) => isA(event.type, name))) this.events.push({ ...event });
  }
  drop(isGone) {
    this.missed += this.events.filter((event) => isGone(event) && !event.seen).length;
    this.events = this.events.filter((event) => !isGone(event));
  }
  clear(name) {
    if (this.isCursor && !this.lossless) this.drop(({ type }) => isA(type, name));
  }
  read(now) {
    const isHeld = ({ type, frame }) =>
      this.lossless || isA(type, 'game.saved') || (this.isOutside && now.frame < frame + 2);
    this.drop((event) => now.tick >= event.tick + 2 && !(this.isCursor && isHeld(event)));
    const batch = this.isCursor
      ? this.events.splice(0)
      : this.events.filter(({ tick }) => tick === now.tick - 1);
    for (const event of batch) event.seen = true;
    return batch.map(({ type, data }) => ({ type, data }));
  }
}

function exercise(world) {
  const { random } = world;
  const pick = (items) => items[random.int(0, items.length - 1)];
  const pairs = [];
  let [frame, serial, compared] = [0, 0, 0];
  let isUpdating = false;
  const now = () => ({ tick: world.tickCount, frame });

  function note(type) {
    const data = payloads[type](serial++);
    for (const { model } of pairs) model.receive({ type, data, ...now() });
    return data;
  }
  function emit() {
    const type = pick(names);
    world.emit(type, note(type));
  }
  function sendColumns() {
    const type = pick(names);
    const rows = range(random.int(1, 6)).map(() => note(type));
    const columns = Object.keys(rows[0]).map((key) => [key, rows.map((row) => row[key])]);
    world.writer(type).sendColumns(Object.fromEntries(columns));
  }
  function open() {
    if (pairs.length >= random.int(1, 12)) pairs.splice(0, 1)[0].reader.close();
    const read = range(random.int(1, 3)).map(() => pick(names));
    const options = pick([{}, {}, { lossless: true }, { mode: 'lastTick' }]);
    const owner = pick([world, system]);
    const isSingle = read.length === 1;
    const reader = owner.reader(isSingle ? read[0] : read, options);
    const model = new ModelReader(read, options, owner === world && !isUpdating);
    pairs.push({ reader, isSingle, model });
  }
  function read() {
    const { reader, isSingle, model } = pick(pairs);
    const expected = model.read(now()).map((event) => (isSingle ? event.data : event));
    if (isSingle && random.int(0, 1)) {
      assert.deepEqual(
        reader.columns().n,
        Int32Array.from(expected, ({ n }) => n),
      );
    } else {
      assert.deepEqual(reader.read(), expected);
    }
    assert.equal(reader.missed, model.missed);
    compared += expected.length;
  }
  function clear() {
    const name = pick(names);
    world.clearEvents(name);
    for (const { model } of pairs) model.clear(name);
  }
  function act() {
    pick([emit, emit, emit, emit, sendColumns, read, read, read, pick([open, clear])])();
  }

  const system = addSystem(world, { name: 'actor' }, () => {
    isUpdating = true;
    range(random.int(0, 6)).forEach(act);
    isUpdating = false;
  });
  open();
  while (frame < 600) {
    range(random.int(0, 8)).forEach(act);
    frame++;
    world.paused = random.int(0, 9) === 0;
    if (random.int(0, 3)) world.advance(pick([0, 0, 1, 1, 3]));
    else world.tick();
  }
  return compared;
}

await describeCores((createWorld) => {
  for (const seed of testSeeds(5)) {
    test(`readers agree with the model (seed ${seed})`, () => {
      assert.ok(exercise(createWorld({ schema, seed, step: 1 })) > 1000);
    });
  }
});
