// tests/browser/determinism.test.js holds Chromium and Firefox to the same golden values.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { root, toolchains } from '../support/modules.js';
import { assertGolden, golden, sceneFolder, summarise } from '../support/scene.js';
import { fixture } from '../support/suites.js';

const run = (command, ...args) => execFileSync(command, args, { encoding: 'utf8', stdio: 'pipe' });
const scene = fileURLToPath(fixture('scene'));

for (const toolchain of toolchains) {
  test(`${toolchain}: Node reaches the golden hash and snapshot`, async (t) => {
    const folder = await sceneFolder(t, toolchain);
    const { result } = await import(pathToFileURL(join(folder, 'main.js')));
    assertGolden(result);
    assert.ok(result.libm.swarm.deaths > 3000, 'entities come and go throughout');
    assert.notEqual(result.libm.swarm.travelled, result.portable.swarm.travelled);
  });

  test(`${toolchain}: JavaScriptCore reaches the golden hash and snapshot`, async (t) => {
    const main = join(await sceneFolder(t, toolchain), 'print.js');
    writeFileSync(main, `import { result } from './main.js'; print(JSON.stringify(result));`);
    assertGolden(JSON.parse(run('jsc', join(scene, 'jsc.js'), '-m', main)));
  });
}

for (const compiler of ['gcc', 'clang-19']) {
  test(`native ${compiler} reaches wasm's hash and snapshot, with tw_sin for sinf`, () => {
    const build = join(root, `build/scene-${compiler}`);
    run('cmake', '-S', scene, '-B', build, `-DCMAKE_C_COMPILER=${compiler}`);
    run('cmake', '--build', build, '--parallel', String(availableParallelism()));
    const [hash, snapshot] = run(join(build, 'scene')).split(' ');
    assert.deepEqual(summarise({ hash, snapshot }), golden.portable);
  });
}
