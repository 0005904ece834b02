import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { Playback, record } from 'tickwire/sim';
import { play as playScene } from '../fixtures/scene/play.js';
import { assertError, assertFails } from '../support/assert-error.js';
import { crashes, placeOf, reasons } from '../support/crashes.js';
import { buildModule, cli, loadModule, toolchains } from '../support/modules.js';
import { Project } from '../support/project.js';
import { assertGolden } from '../support/scene.js';
import { scratchFolder } from '../support/scratch.js';
import { fixture } from '../support/suites.js';

/** Makes the mistake in the third tick, and returns the error. */
function crash(world, mistake) {
  world.tick();
  world.tick();
  world.emit('crash.plan', { mistake });
  try {
    world.tick();
  } catch (error) {
    return error;
  }
  return assert.fail(`${mistake} did not trap`);
}

async function sectionsOf(toolchain, options, name) {
  const js = await buildModule(crashes, toolchain, options);
  const module = new WebAssembly.Module(readFileSync(js.replace(/js$/, 'wasm')));
  return WebAssembly.Module.customSections(module, name).length;
}

for (const toolchain of toolchains) {
  const debug = await loadModule(crashes, toolchain, ['--debug']);
  const strict = await loadModule(crashes, toolchain, ['--debug', '-DTW_STEP_LIMIT=1000']);
  const release = await loadModule(crashes, toolchain);

  describe(toolchain, () => {
    for (const [mistake, reason] of Object.entries(reasons)) {
      test(`${mistake} names its system, tick, file and line`, (t) => {
        t.mock.method(console, 'error', () => {});
        const error = crash(debug.createWorld(), mistake);
        const { file, line } = placeOf(mistake);
        assertError(error, 'TRAPPED', "system 'saboteur'", 'tick 3', `${file}:${line}: `, reason);
        const { column, ...place } = error.location;
        assert.deepEqual(place, { file, line });
        assert.ok(column >= 1);
      });
    }

    test('the column is that of the expression', () => {
      for (const [mistake, text] of Object.entries({ pastEnd: 'cells[', divides: '/ zero' })) {
        const { file, line, column } = crash(debug.createWorld(), mistake).location;
        const source = readFileSync(file, 'utf8').split('\n')[line - 1];
        assert.equal(source.indexOf(text) + 1, column);
      }
    });

    test('a release build gives no location', () => {
      const error = crash(release.createWorld(), 'divides');
      assertError(error, 'TRAPPED', 'tick 3 (divide by zero)');
      assert.ok(!('location' in error));
    });

    test('only a debug build keeps names and DWARF', async () => {
      for (const name of ['name', '.debug_info', '.debug_line']) {
        assert.equal(await sectionsOf(toolchain, ['--debug'], name), 1, name);
        assert.equal(await sectionsOf(toolchain, [], name), 0, name);
      }
      assert.match(crash(debug.createWorld(), 'deepStack').cause.stack, /at (\S+\.)?dig /);
    });

    test('a debug build reaches the hashes of a release build', async () => {
      const scene = await loadModule(fixture('scene/scene.c'), toolchain, ['--debug']);
      assertGolden(playScene(scene.createWorld));
    });

    test('TW_STEP_LIMIT is for each call, and does not add up', () => {
      const world = strict.createWorld();
      for (let i = 0; i < 50; i++) world.emit('crash.work', { steps: 200 });
      assertFails(() => world.emit('crash.work', { steps: 2000 }), 'TRAPPED', 'the 1000 steps');
    });

    test('one call that runs many ticks is no endless loop', () => {
      const world = strict.createWorld({ step: 0.5, maxTicksPerAdvance: 100 });
      const recorder = record(world);
      world.advance(50);
      assert.equal(world.resource('Age').ticks, 100);
      assert.equal(
        new Playback(strict.createWorld({ step: 0.5 }), recorder.finish()).verify(),
        undefined,
      );
    });

    test("a listener's calls do not keep an endless loop going", () => {
      const world = strict.createWorld();
      world.getEventBus().on('crash.pinged', () => world.resource('Age'));
      const error = crash(world, 'loopThroughJs');
      assertError(error, 'TRAPPED', 'an endless loop');
      assert.equal(error.location.line, placeOf('loopThroughJs').line);
    });

    test('a TW_STEP_LIMIT of 0 is none', async () => {
      const { createWorld } = await loadModule(crashes, toolchain, [
        '--debug',
        '-DTW_STEP_LIMIT=0',
      ]);
      const work = (world) => world.emit('crash.work', { steps: 150e6 });
      assertFails(() => work(debug.createWorld()), 'TRAPPED', 'an endless loop');
      assert.doesNotThrow(() => work(createWorld()));
    });

    for (const [kind, module, mistakes] of [
      ['debug', debug, ['nullWrite', 'deepStack', 'deepCalls', 'wideStack', 'emptyLoop']],
      ['release', release, ['divides', 'deepStack', 'wideStack']],
    ]) {
      for (const mistake of mistakes) {
        test(`after ${mistake}, a ${kind} build gives its recording, and reloads`, () => {
          const world = module.createWorld();
          const recorder = record(world);
          const { message } = crash(world, mistake);
          const playback = new Playback(module.createWorld(), recorder.finish());
          assertFails(() => playback.verify(), 'TRAPPED', message);

          world.reload(debug);
          world.emit('crash.plan', { mistake: 'none' });
          world.tick();
          assert.equal(world.resource('Age').ticks, 4);
          assert.equal(crash(world, 'pastEnd').location.line, placeOf('pastEnd').line);
        });
      }
    }

    test('a crash in TW_MODULE fails the build, and names the file as it was given', () => {
      const project = new Project({
        'src/game.c':
          '#include <tickwire.h>\nvolatile int zero;\nTW_MODULE(world) { zero = 7 / zero; }',
      });
      const args = [cli, 'build', 'src/game.c', '-o', 'out', '--debug', '--toolchain', toolchain];
      const { status, stderr } = project.attempt(process.execPath, args);
      assert.equal(status, 1);
      assert.match(stderr, /\(src\/game\.c:3: divide by zero\)/);
    });

    test('a type may be declared inside a function, as in a release build', async (t) => {
      const folder = scratchFolder(t, {
        'game.c': `#include <tickwire.h>
          TW_MODULE(world) { TW_EVENT(Rang, "bell.rang"); tw_declare(world, Rang); }`,
      });
      const { BellEvents } = await loadModule(join(folder, 'game.c'), toolchain, ['--debug']);
      assert.deepEqual(Object.values(BellEvents), ['bell.rang']);
    });
  });
}
