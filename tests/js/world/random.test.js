import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorld as createPrebuiltWorld } from 'tickwire';
import { assertFails } from '../support/assert-error.js';
import { describeCores } from '../support/suites.js';

const draw = (count, next) => Array.from({ length: count }, next);
const sequence = ({ random }) => draw(50, () => [random.int(-1000, 1000), random.float()]);

await describeCores((createWorld) => {
  test('a seed gives one sequence on every build, and another seed a different one', () => {
    const numbers = sequence(createWorld({ seed: 7 }));
    assert.deepEqual(numbers, sequence(createPrebuiltWorld({ seed: 7 })));
    assert.notDeepEqual(numbers, sequence(createWorld({ seed: 8 })));
  });

  test('a world with no seed is repeatable too', () => {
    assert.deepEqual(sequence(createWorld()), sequence(createWorld({ seed: 0 })));
  });

  test('int includes both bounds, and favours no value', () => {
    const { random } = createWorld({ seed: 1 });
    const counts = new Map();
    for (const value of draw(6000, () => random.int(-2, 3))) {
      counts.set(value, (counts.get(value) ?? 0) + 1);
    }
    assert.deepEqual(new Set(counts.keys()), new Set([-2, -1, 0, 1, 2, 3]));
    for (const count of counts.values()) assert.ok(Math.abs(count - 1000) < 150, `${count}`);
  });

  test('int spans one value, or all of i32', () => {
    const { random } = createWorld({ seed: 1 });
    assert.equal(random.int(5, 5), 5);
    const values = draw(100, () => random.int(-(2 ** 31), 2 ** 31 - 1));
    assert.ok(Math.min(...values) < -(2 ** 30) && Math.max(...values) > 2 ** 30);
  });

  test('float fills 0 up to 1, with values that an f32 holds exactly', () => {
    const { random } = createWorld({ seed: 1 });
    const values = draw(2000, () => random.float());
    assert.ok(values.every((value) => value >= 0 && value < 1 && value === Math.fround(value)));
    assert.equal(new Set(values.map((value) => Math.floor(value * 20))).size, 20);
  });

  test('int refuses bounds that are reversed or not i32', () => {
    const { random } = createWorld();
    for (const bounds of [[2, 1], [0, 1.5], [0, 2 ** 31], [NaN, 1], [0]]) {
      assertFails(() => random.int(...bounds), 'INVALID_ARGUMENT');
    }
  });
});
