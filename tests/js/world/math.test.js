import assert from 'node:assert/strict';
import { test } from 'node:test';
import { atan2, cos, sin } from 'tickwire/math';
import { assertFails } from '../support/assert-error.js';
import { loadModule } from '../support/modules.js';
import { testSeed } from '../support/seeds.js';
import { fixture } from '../support/suites.js';

const { createWorld } = await loadModule(fixture('numbers.c'), 'wasi');
const world = createWorld({ seed: testSeed(5) });
const fromBits = (bits) => new Float32Array(Int32Array.of(bits).buffer)[0];
const bitsOf = (number) => new Int32Array(Float32Array.of(number).buffer)[0];
const withNeighbours = (number) => [-1, 0, 1].map((step) => fromBits(bitsOf(number) + step));

/** Strict equality tells -0 from 0, and takes every NaN for the same. */
function assertSameAsC(y, x) {
  // No payload may hold a NaN, so the last test covers it.
  if (Number.isNaN(y) || Number.isNaN(x)) return;
  const c = world.ask('math.angles', { y, x });
  assert.equal(sin(y), c.sin, `sin(${y})`);
  assert.equal(cos(y), c.cos, `cos(${y})`);
  assert.equal(atan2(y, x), c.atan2, `atan2(${y}, ${x})`);
}

test('any f32 gives the same bits as in C', () => {
  const any = () => fromBits(world.random.int(-(2 ** 31), 2 ** 31 - 1));
  for (let i = 0; i < 30_000; i++) assertSameAsC(any(), any());
});

test('a double is rounded as C would have it, at every scale', () => {
  for (let scale = 1e-3; scale < 1e10; scale *= 10) {
    const next = () => (world.random.float() - 0.5) * scale * Math.E;
    for (let i = 0; i < 5000; i++) assertSameAsC(next(), next());
  }
});

test('zeros, infinities, limits and the seams between series give the same bits as in C', () => {
  const edges = [0, 1e-45, 2 ** -126, 0.4, 1, 2.5, 1e6, 1e9, 3.4e38, Infinity, NaN]
    .flatMap(withNeighbours)
    .flatMap((edge) => [edge, -edge]);
  for (const y of edges) for (const x of edges) assertSameAsC(y, x);
  for (let eighth = -1000; eighth <= 1000; eighth++) {
    for (const angle of withNeighbours((eighth * Math.PI) / 4)) assertSameAsC(angle, 1);
  }
});

test('what is not a number is refused', () => {
  assertFails(() => sin('1'), 'INVALID_ARGUMENT', 'An angle');
  assertFails(() => cos(), 'INVALID_ARGUMENT', 'An angle');
  assertFails(() => atan2(1), 'INVALID_ARGUMENT', "atan2's x");
});

test('NaN gives NaN, as in C', () => {
  assert.deepEqual([sin(NaN), cos(NaN), atan2(NaN, 1), atan2(0, NaN)], [NaN, NaN, NaN, NaN]);
});
