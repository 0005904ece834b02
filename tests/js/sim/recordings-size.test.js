import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { createWorld, defineSchema, System } from 'tickwire';
import { Playback, record } from 'tickwire/sim';
import { assertFails } from '../support/assert-error.js';
import { cli } from '../support/modules.js';
import { scratchFolder } from '../support/scratch.js';

const schema = defineSchema({
  requests: { 'cart.push': { speed: 'i32' } },
  resources: { Cart: { x: 'i32', speed: 'i32' } },
});

function createGame(faultAt) {
  class Physics extends System {
    onInitialize() {
      this.listen('cart.push', (push) => this.world.setResource('Cart', push));
    }
    onUpdate() {
      const { x, speed } = this.world.resource('Cart');
      this.world.setResource('Cart', { x: x + speed + Number(this.world.tickCount === faultAt) });
    }
  }
  return createWorld({ schema, systems: [new Physics({ name: 'physics' })] });
}

/** `pushes` gives the cart's new speed after some ticks. */
function play(ticks, pushes, options) {
  const world = createGame();
  const recorder = record(world, options);
  const hashes = [world.hash()];
  for (let tick = 0; tick < ticks; tick++) {
    if (tick in pushes) world.emit('cart.push', { speed: pushes[tick] });
    world.tick();
    hashes.push(world.hash());
  }
  return { recording: recorder.finish(), hashes };
}
const bytesPerTick = (...args) =>
  (play(5000, ...args).recording.length - play(1, ...args).recording.length) / 5000;
const STOP_AND_GO = { 300: 1, 450: 0 };

test('still ticks take next to nothing, and so do moving ones in a compact recording', () => {
  assert.ok(bytesPerTick({}) < 0.1);
  assert.ok(bytesPerTick({}, { compact: true }) < 0.1);
  assert.ok(bytesPerTick({ 0: 1 }, { compact: true }) < 1.4);
});

test('verify names the tick and the field anywhere in a run of still ticks', () => {
  const { recording } = play(900, STOP_AND_GO);
  for (const tick of [1, 2, 255, 256, 257, 300, 301, 600, 900]) {
    const difference = new Playback(createGame(tick), recording).verify();
    assert.deepEqual(difference, { tick, component: 'Cart', field: 'x' });
  }
});

test('in a compact recording, verify finds every lasting difference, nearly always at once', () => {
  const { recording } = play(130, { 0: 1 }, { compact: true });
  let late = 0;
  for (let tick = 1; tick <= 130; tick++) {
    const difference = new Playback(createGame(tick), recording).verify();
    assert.ok([tick, tick + 1].includes(difference.tick));
    if (tick % 64 === 0) assert.equal(difference.field, 'x');
    late += difference.tick - tick;
  }
  assert.ok(late <= 3, `${late}`);
});

for (const compact of [false, true]) {
  test(`with compact ${compact}, a playback steps and seeks into runs`, () => {
    const { recording, hashes } = play(900, STOP_AND_GO, { compact });
    const playback = new Playback(createGame(), recording);
    for (const tick of [899, 3, 400, 257, 256, 0, 700]) {
      playback.seek(tick);
      assert.equal(playback.world.hash(), hashes[tick]);
      playback.step();
      assert.equal(playback.world.hash(), hashes[tick + 1]);
    }
    assert.deepEqual([playback.verify(), playback.tick], [undefined, 900]);
  });

  test(`with compact ${compact}, a rewind shortens the run being recorded`, () => {
    const world = createGame();
    const recorder = record(world, { compact });
    for (let i = 0; i < 5; i++) world.tick();
    const saved = world.checkpoint();
    for (let i = 0; i < 5; i++) world.tick();
    world.rewind(saved);
    world.tick();
    const playback = new Playback(createGame(), recorder.finish());
    assert.deepEqual([playback.lastTick, playback.verify()], [6, undefined]);
  });
}

test('inspect counts the ticks of runs', (t) => {
  const cwd = scratchFolder(t, { recording: play(900, STOP_AND_GO, { compact: true }).recording });
  const { stdout } = spawnSync(process.execPath, [cli, 'inspect', 'recording'], {
    cwd,
    encoding: 'utf8',
  });
  assert.match(stdout, /ticks 0 to 900.*\nCompact: one byte of the hash for \d+ ticks/);
  assert.match(stdout, /after tick 450: emit cart.push/);
});

test('an unknown option is refused', () => {
  assertFails(() => record(createGame(), { small: true }), 'INVALID_ARGUMENT', 'compact');
});
