import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { Playback, record } from 'tickwire/sim';
import { assertFails } from '../support/assert-error.js';
import { describeFarms, farmSource, plant } from '../support/farm.js';
import { buildModule, cli, loadModule, root } from '../support/modules.js';
import { Project } from '../support/project.js';

function crashOf(module, options) {
  const { world, run } = plant(module, { step: 0.02 });
  const recorder = record(world, options);
  assertFails(() => run(300), 'TRAPPED');
  return recorder.finish();
}

await describeFarms(['plain', 'fragile'], ({ plain, fragile }, toolchain) => {
  const playbackOf = (module, bytes) => new Playback(module.createWorld({ step: 0.02 }), bytes);

  test('the recording of a tick that trapped traps there again, and plays on mended rules', () => {
    for (const options of [{}, { compact: true }, { keepSeconds: 1 }]) {
      const recording = crashOf(fragile, options);
      const playback = playbackOf(fragile, recording);
      playback.seek(199);
      assertFails(() => playback.step(), 'TRAPPED', 'growth', 'tick 200');
      assert.equal(playbackOf(plain, recording).verify(), undefined);
    }
  });

  test('so does that of an input, with or without a tick before it', () => {
    for (const ticks of [0, 3]) {
      const { world, crop, run } = plant(fragile, { step: 0.02 });
      world.setField(crop, 'Crop', 'height', 150);
      const recorder = record(world);
      run(ticks);
      assertFails(() => world.emit('crop.harvest', { entityId: crop }), 'TRAPPED');
      const recording = recorder.finish();
      assertFails(() => playbackOf(fragile, recording).verify(), 'TRAPPED', 'crop.harvest');
    }
  });

  test('`tickwire verify` reports the trap, and `inspect` lists it', async () => {
    const project = new Project({ 'crash.replay': crashOf(fragile) });
    const verifyWith = async (name) => {
      const module = await buildModule(farmSource(name), toolchain);
      return project.attempt('node', [cli, 'verify', 'crash.replay', '--module', module]);
    };
    const [again, mended] = [await verifyWith('fragile'), await verifyWith('plain')];
    assert.equal(again.status, 1);
    assert.match(again.stderr, /'growth'.*tick 200/);
    assert.equal(mended.status, 0);
    assert.match(
      mended.stdout,
      /199 ticks\nTick 200 trapped when it was recorded, and does not now/,
    );
    assert.match(project.run('node', [cli, 'inspect', 'crash.replay']), /tick 200: C trapped/);
  });

  test('a recorder that keeps the last seconds can be left on', () => {
    const { world, crop } = plant(plain, { step: 0.02, memory: 2 ** 21 });
    const recorder = record(world, { keepSeconds: 2 });
    // All of it would take 2.5 MB.
    for (let tick = 0; tick < 100_000; tick++) {
      world.emit('crop.harvest', { entityId: crop });
      world.tick();
    }
    const { firstTick, lastTick } = playbackOf(plain, recorder.finish());
    assert.equal(lastTick, 100_000);
    assert.ok(lastTick - firstTick >= 100 && lastTick - firstTick <= 130, `from ${firstTick}`);
  });

  test('what it keeps verifies, wherever it is stopped', () => {
    for (let ticks = 0; ticks < 90; ticks++) {
      const { world, crop } = plant(plain, { step: 0.02 });
      const recorder = record(world, { keepSeconds: 0.3, compact: ticks % 2 === 0 });
      for (let tick = 0; tick < ticks; tick++) {
        if (tick % 3 === 0)
          world.getEventBus().post('crop.harvested', { entityId: crop, amount: tick });
        if (tick % 11 === 0) world.spawn({ Crop: {} });
        if (tick % 13 === 0) world.getSystem('growth').enabled = tick % 2 === 0;
        world.tick();
      }
      const playback = playbackOf(plain, recorder.finish());
      assert.deepEqual([playback.verify(), playback.world.hash()], [undefined, world.hash()]);
    }
    for (const keepSeconds of [0, -1, NaN, '5'])
      assertFails(() => record(plain.createWorld(), { keepSeconds }), 'INVALID_ARGUMENT');
  });
});

test('built as the manual says, the native program meets the same fault under ASan', async () => {
  const page = readFileSync(join(root, 'docs/guides/crash-recordings.md'), 'utf8');
  const block = (language) => new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\`$`, 'ms').exec(page)[1];
  const project = new Project({
    'game.c': block('c'),
    'CMakeLists.txt': block('cmake').replace('node_modules/tickwire', JSON.stringify(root)),
  });
  const world = (await loadModule(join(project.path, 'game.c'), 'wasi')).createWorld({ step: 0.1 });
  const recorder = record(world);
  assertFails(() => {
    for (;;) world.tick();
  }, 'TRAPPED');
  project.write({ 'crash.replay': recorder.finish() });
  const configure = /^cmake (-B .*)$/m.exec(page)[1].split(' ');
  project.run('cmake', configure);
  project.run('cmake', ['--build', 'native', '--parallel', String(availableParallelism())]);
  const { status, stderr } = project.attempt('native/replay', ['crash.replay']);
  assert.notEqual(status, 0);
  assert.match(stderr, /AddressSanitizer: global-buffer-overflow.*#0 .* in walk .*game\.c:\d+/s);
});
