import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertFails } from '../support/assert-error.js';
import { describeBuilds, fixture } from '../support/suites.js';

const MIB = 2 ** 20;

function capture(t, method) {
  const lines = [];
  t.mock.method(console, method, (line) => lines.push(line));
  return lines;
}

await describeBuilds(fixture('libc.c'), (createWorld) => {
  test('printf reaches console.log, and stderr console.error', (t) => {
    const [logged, errors] = [capture(t, 'log'), capture(t, 'error')];
    const world = createWorld();
    world.emit('libc.format');
    world.emit('libc.warn');
    world.emit('libc.format');
    assert.deepEqual(logged, ['-7 é 1.50 1099511627776', '-7 é 1.50 1099511627776']);
    assert.deepEqual(errors, ['3 left']);
  });

  test('text written a byte at a time arrives as whole lines', (t) => {
    const logged = capture(t, 'log');
    const long = 'x'.repeat(5000);
    createWorld().emit('libc.print', { text: `one 🎲\n\n${long}\n` });
    assert.deepEqual(logged, ['one 🎲', '', long]);
  });

  test('a line with no newline is printed once JS returns', async (t) => {
    const logged = capture(t, 'log');
    const world = createWorld();
    world.emit('libc.print', { text: 'first\nsec' });
    world.emit('libc.print', { text: 'ond' });
    await null;
    world.emit('libc.print', { text: 'third' });
    await null;
    assert.deepEqual(logged, ['first', 'second', 'third']);
  });

  test('a failed assert prints its condition and place, and traps', (t) => {
    const errors = capture(t, 'error');
    const world = createWorld();
    world.emit('libc.check', { lives: 1 });
    assertFails(() => world.emit('libc.check', { lives: 0 }), 'TRAPPED');
    assert.equal(errors.length, 1);
    assert.match(errors[0], /^Assertion failed: request->lives > 0 \(.*libc\.c:\d+, in check\)$/);
  });

  test('abort and exit end the world', () => {
    assertFails(() => createWorld().emit('libc.abort'), 'TRAPPED');
    assertFails(() => createWorld().emit('libc.exit'), 'TRAPPED', 'exit(3)');
  });

  test('the stack holds nearly 1 MiB, and overflowing it traps', (t) => {
    const logged = capture(t, 'log');
    const world = createWorld();
    world.emit('libc.recurse', { kibibytes: 900 });
    assert.deepEqual(logged, ['900']);
    assertFails(() => world.emit('libc.recurse', { kibibytes: 1100 }), 'TRAPPED');
  });

  for (const size of [16, 2048]) {
    test(`malloc fills ${size} MiB, returns NULL, and reuses what is freed`, () => {
      const world = createWorld({ memory: size * MIB });
      for (let round = 0; round < 2; round++) {
        world.emit('libc.allocate');
        const { mebibytes } = world.resource('Results');
        assert.ok(mebibytes >= size - 4 && mebibytes < size, `${mebibytes} MiB`);
      }
    });
  }

  test('math.h works', () => {
    const world = createWorld();
    world.emit('libc.calculate', { x: 0.5 });
    const { sine, power, angle } = world.resource('Results');
    assert.deepEqual([sine, power, angle], [1, 0.125, Math.PI / 4]);
  });
});
