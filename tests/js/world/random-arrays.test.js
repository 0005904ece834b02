import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorld } from 'tickwire';
import { RegenerativeSimulation } from 'tickwire/sim';
import { assertFails } from '../support/assert-error.js';
import { loadModule } from '../support/modules.js';
import { fixture } from '../support/suites.js';

const upTo = (length) => Array.from({ length }, (_, i) => i);

test('shuffle and pick make the same draws as C', async () => {
  const c = (await loadModule(fixture('numbers.c'), 'wasi')).createWorld({ seed: 3 });
  const dealt = c.reader('deck.dealt');
  const { random } = createWorld({ seed: 3 });
  for (const count of [1, 2, 3, 52, 64]) {
    c.emit('deck.deal', { count });
    const deck = random.shuffle(upTo(count));
    assert.deepEqual([...dealt.columns().card], [...deck, random.pick(deck)]);
    assert.equal(c.random.float(), random.float());
  }
});

test('shuffle favours no order, and pick no item', () => {
  const { random } = createWorld({ seed: 1 });
  for (const draw of [() => random.shuffle(upTo(3)).join(), () => random.pick(upTo(6))]) {
    const counts = new Map();
    for (const each of upTo(6000).map(draw)) counts.set(each, (counts.get(each) ?? 0) + 1);
    assert.equal(counts.size, 6);
    for (const count of counts.values()) assert.ok(Math.abs(count - 1000) < 150, `${count}`);
  }
});

test('shuffle works in place, on typed arrays too', () => {
  const typed = Uint8Array.from(upTo(20));
  assert.equal(createWorld().random.shuffle(typed), typed);
  assert.deepEqual([...typed], createWorld().random.shuffle(upTo(20)));
  assert.deepEqual(createWorld().random.shuffle([]), []);
});

test('what cannot be shuffled or picked from is refused, and draws nothing', () => {
  const { random } = createWorld();
  assertFails(() => random.pick([]), 'INVALID_ARGUMENT', 'empty');
  assertFails(() => random.shuffle(Object.freeze([1, 2])), 'INVALID_ARGUMENT', 'frozen');
  for (const wrong of ['abc', new Set([1]), new DataView(new ArrayBuffer(2)), undefined]) {
    assertFails(() => random.shuffle(wrong), 'INVALID_ARGUMENT', 'an array');
    assertFails(() => random.pick(wrong), 'INVALID_ARGUMENT', 'an array');
  }
  assert.equal(random.float(), createWorld().random.float());
});

test('a world that may not draw leaves the array as it was', () => {
  const { world } = new RegenerativeSimulation(createWorld());
  const deck = upTo(9);
  assertFails(() => world.random.shuffle(deck), 'READ_ONLY', 'random');
  assert.deepEqual(deck, upTo(9));
});

test('world.step is the seconds in a tick', () => {
  assert.deepEqual([createWorld().step, createWorld({ step: 0.25 }).step], [1 / 60, 0.25]);
});
