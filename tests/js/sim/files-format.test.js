// What docs/reference/formats.md promises. Saved games depend on it, so never update these to fit the code.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { createWorld, defineSchema } from 'tickwire';
import { diffStates, Playback, readLog, record, RegenerativeSimulation } from 'tickwire/sim';
import { checksum } from '../../../dist/sim/files/checksum.js';
import { generateShapes, shapesPath } from '../../../scripts/generate-shapes.js';
import { createGame } from '../support/files.js';

test("the TypeScript parser's list of records is the one in shapes.h", () => {
  assert.equal(readFileSync(shapesPath, 'utf8'), generateShapes(), 'Run `npm run build:core`.');
});

test('the checksum is XXH32', () => {
  // From the reference library.
  const vectors = [
    ['', 0x02cc5d05],
    ['a', 0x550d7456],
    ['abc', 0x32d153ff],
    ['message digest', 0x7c948494],
    ['0123456789abcdef', 0xc2c45b69],
    ['abcdefghijklmnopqrstuvwxyz', 0x63a14d5f],
    ['Nobody inspects the spammish repetition', 0xe2293b2f],
    ['é'.repeat(50), 0xea2e3994],
  ];
  for (const [text, sum] of vectors) assert.equal(checksum(Buffer.from(text)), sum, text);
});

test('the core writes that checksum, whatever the length', () => {
  const world = createGame();
  for (let length = 0; length < 32; length++) {
    world.setResource('Clock', { notes: ['x'.repeat(length)] });
    const bytes = Buffer.from(world.snapshot());
    assert.equal(bytes.readUInt32LE(12), checksum(bytes.subarray(16)));
  }
});

test('files saved in format 1 still load, replay and verify', () => {
  const saved = JSON.parse(readFileSync(new URL('../fixtures/format-1.json', import.meta.url)));
  const [snapshot, log, recording] = [saved.snapshot, saved.log, saved.recording].map((text) =>
    Buffer.from(text, 'base64'),
  );
  const world = createGame();
  const hashes = [];
  const view = new RegenerativeSimulation(world, snapshot);
  hashes.push(world.hash());
  assert.deepEqual(diffStates(snapshot, world.snapshot()), []);
  view.replay(log);
  hashes.push(world.hash());
  assert.equal(readLog(log).events.at(-1).children[1].reason, 'immune');
  assert.equal(new Playback(world, recording).verify(), undefined);
  assert.deepEqual([...hashes, world.hash()], saved.hashes);
});

const G = 0x9e3779b97f4a7c15n;
const wrap = (number) => BigInt.asUintN(64, number);
const stir = (x, by) => wrap(x) ^ (wrap(x) >> by);
const mix = (x) => stir(stir(stir(x, 30n) * 0xbf58476d1ce4e5b9n, 27n) * 0x94d049bb133111ebn, 31n);
const fnv = (text) =>
  Buffer.from(text).reduce(
    (hash, byte) => wrap((hash ^ BigInt(byte)) * 0x100000001b3n),
    0xcbf29ce484222325n,
  );
const term = (place, value) => (wrap(value) ? mix(place + mix(value)) : 0n);
const fact = (key, entity, value) => term(mix(key + BigInt(entity) * G) | 1n, value);

test('the hash is the one that the manual gives', () => {
  const fields = {
    small: 'i8',
    half: 'f32',
    zero: 'u8',
    text: 'string',
    kind: ['a', 'b'],
    at: { x: 'u16' },
    list: 'bool[]',
    maybe: 'u8?',
    pair: 'u8[2]',
  };
  const world = createWorld({
    schema: defineSchema({ components: { All: fields }, resources: { Score: { total: 'u32' } } }),
  });
  const entity = world.spawn({
    All: {
      small: -1,
      half: 0.5,
      text: 'é',
      kind: 'b',
      at: { x: 7 },
      list: [false, true],
      maybe: 5,
      pair: [3, 4],
    },
  });
  world.setResource('Score', { total: 9 });
  world.tick();

  const cells = {
    small: 0xffn,
    half: 0x3f000000n,
    text: fnv('é'),
    kind: fnv('b'),
    at: term(fnv('x'), 7n),
    list: 4n + term(2n * G, 1n),
    maybe: 1n + term(G, 5n),
    pair: term(G, 3n) + term(2n * G, 4n),
  };
  const sum = [
    fact(0n, entity, 1n),
    fact(mix(fnv('All')), entity, 1n),
    ...Object.entries(cells).map(([name, value]) =>
      fact(mix(fnv('All')) + fnv(name), entity, value),
    ),
    fact(mix(fnv('Score')) + fnv('total'), 0, 9n),
  ].reduce((a, b) => a + b);
  assert.equal(BigInt(`0x${world.hash()}`), mix(sum + 2n * G));
});

test("a recording's digest is the one that the manual gives", () => {
  const fields = { x: 'f32', big: 'f64', small: 'i8', text: 'string' };
  const world = createWorld({
    schema: defineSchema({ components: { All: fields }, resources: { Score: { total: 'u32' } } }),
  });
  const facts = [[mix(fnv('Score')) + fnv('total'), 0, 9n]];
  world.setResource('Score', { total: 9 });
  for (let i = 0; i < 71; i++) {
    const entity = world.spawn({ All: { x: -2, big: 0.5, small: -i, text: 'é' } });
    const x = i % 2 ? 0x7fc00000n : 0xc0000000n;
    const cells = { x, big: 0x3fen << 52n, small: BigInt(-i & 255), text: fnv('é') };
    facts.push([0n, entity, 1n], [mix(fnv('All')), entity, 1n]);
    for (const name in cells) facts.push([mix(fnv('All')) + fnv(name), entity, cells[name]]);
  }
  world.query({ required: ['All'] }).chunks(({ count, All: { x } }) => {
    const bits = new Uint32Array(x.buffer, x.byteOffset, count);
    for (let i = 1; i < count; i += 2) bits[i] = 0xffc00000 + i; // each is another NaN
  });
  const recorder = record(world);
  world.tick();
  const file = Buffer.from(recorder.finish());

  const scramble = (x, times, by) => (Math.imul(x, times) ^ (Math.imul(x, times) >>> by)) >>> 0;
  const weight = (entity) => BigInt(scramble(scramble(entity, 0x9e3779b1, 15), 0x85ebca77, 13));
  let [sum, weighted] = [0n, 0n];
  for (const [key, entity, value] of facts) {
    const factor = mix(key + G) | 1n;
    const share = factor * (value >> 32n ? mix(value) : value);
    sum += share;
    weighted += share * (factor + weight(entity));
  }
  const end = file.readUInt32LE(16);
  assert.deepEqual(
    [file.readBigUInt64LE(end - 16), file.readBigUInt64LE(end - 8)],
    [wrap(sum), wrap(weighted)],
  );
});

test('a recording of format 1 still names the field that differs', () => {
  const saved = JSON.parse(readFileSync(new URL('../fixtures/format-1.json', import.meta.url)));
  const world = createGame();
  world.handle('unit.hit', { raised: ({ data }) => data.amount++ });
  const { entity, component, field } = new Playback(
    world,
    Buffer.from(saved.recording, 'base64'),
  ).verify();
  assert.deepEqual([entity, component, field], [1, 'Unit', 'hp']);
});

for (const compact of [false, true]) {
  test(`a playback finds two entities whose values are exchanged, with compact ${compact}`, () => {
    const schema = defineSchema({ requests: { deal: {} }, components: { Card: { rank: 'i32' } } });
    function dealing(ranks) {
      const world = createWorld({ schema });
      world.handle('deal', {
        apply: () => ranks.forEach((rank) => world.spawn({ Card: { rank } })),
      });
      return world;
    }
    const world = dealing([1, 2, 3, 4]);
    const recorder = record(world, { compact });
    world.emit('deal');
    world.tick();
    world.tick();
    assert.deepEqual(new Playback(dealing([1, 3, 2, 4]), recorder.finish()).verify(), { tick: 1 });
  });
}

test('a recording still verifies once an enum has gained a value in the middle', () => {
  const worldWith = (kind) =>
    createWorld({ schema: defineSchema({ components: { Spell: { kind } } }) });
  const old = worldWith(['fire', 'ice']);
  const entity = old.spawn({ Spell: { kind: 'ice' } });
  const recorder = record(old);
  old.tick();
  const grown = worldWith(['fire', 'acid', 'ice']);
  assert.equal(new Playback(grown, recorder.finish()).verify(), undefined);
  assert.deepEqual(grown.get(entity, 'Spell'), { kind: 'ice' });
});
