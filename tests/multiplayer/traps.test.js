import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { assertError } from '../js/support/assert-error.js';
import { loadModule } from '../js/support/modules.js';
import { useServer } from './support/counter.js';

const { createWorld } = await loadModule(new URL('fixtures/trap.c', import.meta.url), 'wasi');
const defineGame = useServer();
const rules = { create: createWorld, requests: ['fault.trap', 'fault.arm'] };
const TRAP = 4500;

/** Checks that a room of the same C, made before the trap, plays on after it. */
function sparesOtherRooms(name, cause) {
  test(name, async (t) => {
    const neighbour = await defineGame(t, rules).join();
    await cause(t);
    assert.equal(await neighbour.send('fault.arm'), undefined);
    assert.equal(neighbour.world.resource('Fuse').lit, true);
  });
}

sparesOtherRooms('a trap in a rule ends that room alone', async (t) => {
  const game = defineGame(t, rules);
  const [ann, bob] = [await game.join(), await game.join()];
  assert.equal((await ann.send('fault.trap')).code, 'FAILED');
  assert.deepEqual([await ann.left, await bob.left, game.errors.length], [TRAP, TRAP, 1]);
  assertError(game.errors[0], 'TRAPPED');
});

sparesOtherRooms('a trap in a tick ends that room alone', async (t) => {
  const game = defineGame(t, { ...rules, ticks: true });
  const ann = await game.join();
  await ann.send('fault.arm');
  assert.deepEqual([await ann.left, game.errors.length], [TRAP, 1]);
  assertError(game.errors[0], 'TRAPPED', 'fuse');
});

sparesOtherRooms('a trap while a room is being created ends that room alone', async (t) => {
  async function onCreate({ host }) {
    assert.throws(() => host.input('fault.trap'), { code: 'TRAPPED' });
    await setTimeout(); // so that the host's own timer comes first
  }
  await assert.rejects(defineGame(t, { ...rules, onCreate }).join(), /with code 4500/);
});
