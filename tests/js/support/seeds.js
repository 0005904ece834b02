// The seeds of the model and property tests. TEST_SEED=N gives them others, and SEEDS=N more.
import assert from 'node:assert/strict';

const chosen = process.env.TEST_SEED || '0';
assert.match(chosen, /^\d{1,9}$/, `TEST_SEED takes a whole number of up to 9 digits: ${chosen}`);

// Neighbouring values of TEST_SEED give seeds that are far apart. tests/c/check.h does the same.
const offset = Math.imul(Number(chosen), 0x9e3779b1) >>> 2;

/** `usual`, or what stands in for it under TEST_SEED. */
export const testSeed = (usual) => usual + offset;

export const seedCount = (usual) => Number(process.env.SEEDS ?? usual);

/** As many seeds as `seedCount` gives, usually from `first` upwards. */
export const testSeeds = (count, first = 1) =>
  Array.from({ length: seedCount(count) }, (_, i) => testSeed(first + i));
