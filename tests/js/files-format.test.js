// What docs/formats.md promises. Saved games depend on it, so never update these to fit the code.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { createWorld, defineSchema } from 'tickwire';
import { diffStates, Playback, readLog, record, RegenerativeSimulation } from 'tickwire/sim';
import { checksum } from '../../dist/sim/files/checksum.js';
import { generateShapes, shapesPath } from '../../scripts/generate-shapes.js';
import { createGame } from './support/files.js';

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
  const saved = JSON.parse(readFileSync(new URL('fixtures/format-1.json', import.meta.url)));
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

test('the hash is the one that the manual gives', () => {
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
