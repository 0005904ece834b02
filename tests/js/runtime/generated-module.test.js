import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { defineSchema } from 'tickwire';
import { assertFails } from '../support/assert-error.js';
import { hear } from '../support/collect.js';
import { buildModule, toolchains } from '../support/modules.js';
import { scratchFolder } from '../support/scratch.js';
import { bridge, describeBuilds } from '../support/suites.js';

const readBuilt = async (toolchain, extension) =>
  readFileSync((await buildModule(bridge, toolchain)).replace(/\.js$/, extension));

await describeBuilds(bridge, (createWorld, module) => {
  test('the module exports a constant for each name', () => {
    assert.deepEqual({ ...module.ScoreEvents }, { CHANGED: 'score.changed' });
    assert.deepEqual({ ...module.ScoreInputEvents }, { ADD: 'score.add' });
    assert.equal(module.SampleInputEvents.ECHO, 'sample.echoRequest');
    assert.equal(module.NestEvents.REACHED_JS, 'nest.reachedJs');
    assert.deepEqual(module.schema.constants.UnitEvents, module.UnitEvents);
  });

  test("a schema adds to C's, and may extend its events", () => {
    const schema = defineSchema({
      events: { 'score.doubled': { $extends: 'score.add', reason: 'string' } },
      components: { Combo: { streak: 'u8' } },
    });
    const world = createWorld({ schema, step: 1 });
    const heard = hear(world, 'score.add');
    world.emit('score.doubled', { points: 4, reason: 'combo' });
    assert.deepEqual(heard, [{ points: 4, reason: 'combo' }]);
    assert.deepEqual(world.resource('Score'), { total: 4 });

    const ball = world.spawn({ Combo: { streak: 2 }, Position: {}, Velocity: { x: 3 } });
    world.tick();
    assert.deepEqual(world.get(ball, 'Position'), { x: 3, y: 0 });
    assert.deepEqual(world.get(ball, 'Combo'), { streak: 2 });
  });

  test("a schema that gives one of C's names other fields is refused", () => {
    const schema = defineSchema({ events: { 'score.changed': { score: 'f32' } } });
    assertFails(() => createWorld({ schema }), 'INVALID_SCHEMA', 'score.changed');
  });

  test('a module that is not a Tickwire core is refused', () => {
    const wasm = new WebAssembly.Module(Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0));
    assertFails(() => createWorld({ wasm }), 'LOAD_FAILED');
  });

  test('the wasm may be given already compiled', async () => {
    const wasm = new WebAssembly.Module(await readBuilt(toolchains[0], '.wasm'));
    const world = createWorld({ wasm });
    world.emit('score.add', { points: 2 });
    assert.deepEqual(world.resource('Score'), { total: 2 });
  });
});

test('every toolchain gives the same .d.ts', async () => {
  const texts = await Promise.all(
    toolchains.map(async (each) => `${await readBuilt(each, '.d.ts')}`),
  );
  assert.match(texts[0], /ScoreEvents/);
  for (const text of texts) assert.equal(text, texts[0]);
});

const clashes = {
  'two names for one constant': [
    'TW_REQUEST(A, "score.reset"); TW_REQUEST(B, "score.resetRequest");',
    /(?=.*score\.resetRequest)(?=.*RESET)/s,
  ],
  'two layouts for one name': [
    'TW_EVENT(A, "score.changed"); TW_EVENT(B, "score.changed", (i32, score));',
    /score\.changed.*already declared.*differ at the field score/s,
  ],
  'a field named __proto__': [
    'TW_EVENT(A, "a.a"); TW_EVENT(B, "a.b", (i32, __proto__));',
    /__proto__/,
  ],
};

for (const [description, [declarations, message]] of Object.entries(clashes)) {
  test(`the build refuses ${description}`, async (t) => {
    const source = `#include <tickwire.h>\n${declarations}\nTW_MODULE(world) { tw_declare(world, A, B); }\n`;
    const folder = scratchFolder(t, { 'game.c': source });
    await assert.rejects(buildModule(join(folder, 'game.c'), toolchains[0]), { stderr: message });
  });
}
