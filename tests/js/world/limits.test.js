// Each side of the limits in docs/reference/limits.md that no test of their own feature reaches.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { join } from 'node:path';
import { createWorld, defineSchema, System } from 'tickwire';
import { assertFails } from '../support/assert-error.js';
import { bufferOf, HEADER_SIZE, reseal } from '../support/files.js';
import { buildModule } from '../support/modules.js';
import { scratchFolder } from '../support/scratch.js';

const MAX_U32 = 2 ** 32 - 1;

test('a world runs 2³² − 1 ticks', () => {
  const world = createWorld();
  const late = world.snapshot();
  bufferOf(late).writeUInt32LE(MAX_U32 - 1, HEADER_SIZE);
  world.restore(reseal(late));
  world.tick();
  assertFails(() => world.tick(), 'LIMIT_EXCEEDED', `${MAX_U32}`);
  assert.equal(world.tickCount, MAX_U32);
});

test('a post may be delayed by 2³² − 1 ticks, and a snapshot keeps that', () => {
  const world = createWorld({ schema: defineSchema({ events: { 'sun.died': {} } }) });
  const bus = world.getEventBus();
  bus.post('sun.died', {}, { delay: MAX_U32 });
  const snapshot = world.snapshot();
  assertFails(() => bus.post('sun.died', {}, { delay: MAX_U32 + 1 }), 'INVALID_ARGUMENT', 'delay');
  world.restore(snapshot);
  assert.deepEqual(world.snapshot(), snapshot);
});

test('a world may have 2 GiB', () => {
  const schema = defineSchema({ events: { 'a.b': { n: 'i32' } } });
  const world = createWorld({ schema, memory: 2 ** 31 });
  const reader = world.reader('a.b');
  world.emit('a.b', { n: 1 });
  assert.deepEqual(reader.read(), [{ n: 1 }]);
  assertFails(() => createWorld({ memory: 2 ** 31 + 1 }), 'INVALID_ARGUMENT', 'memory');
});

test('a seed may be any safe integer, and all of it counts', () => {
  const draw = (seed) => createWorld({ seed }).random.int(0, 2 ** 31 - 1);
  assert.equal(new Set([2 ** 53 - 1, 2 ** 52 - 1, MAX_U32].map(draw)).size, 3);
  assertFails(() => draw(2 ** 53), 'INVALID_ARGUMENT', 'seed');
});

test('questions nest 128 deep', () => {
  const world = createWorld({
    schema: defineSchema({ questions: { 'a.depth': { left: 'i32' } } }),
  });
  world.handle('a.depth', {
    apply: ({ data }) => data.left > 1 && world.ask('a.depth', { left: data.left - 1 }),
  });
  assert.deepEqual(world.ask('a.depth', { left: 128 }), { left: 128 });
  assertFails(() => world.ask('a.depth', { left: 129 }), 'DEPTH_EXCEEDED');
});

test('the names of systems, fields and undeclared events may have 255 bytes', () => {
  const [longest, tooLong] = [`${'é'.repeat(127)}a`, 'é'.repeat(128)];
  const withField = (name) =>
    createWorld({ schema: defineSchema({ events: { 'a.b': { [name]: 'u8' } } }) });
  const world = withField(longest);
  world.addSystem(new System({ name: longest }));
  assert.equal(world.emit(longest), true);
  assertFails(() => withField(tooLong), 'INVALID_SCHEMA', '255');
  assertFails(() => world.addSystem(new System({ name: tooLong })), 'INVALID_ARGUMENT', '255');
  assertFails(() => world.emit(tooLong), 'LIMIT_EXCEEDED', '255');
});

test('a C macro takes 32 fields', async (t) => {
  const build = (count) => {
    const fields = Array.from({ length: count }, (_, i) => `(u8, f${i})`);
    const source = `#include <tickwire.h>
      TW_COMPONENT(Wide, ${fields.join(', ')});
      TW_MODULE(world) { tw_declare(world, Wide); }`;
    return buildModule(join(scratchFolder(t, { 'wide.c': source }), 'wide.c'), 'wasi');
  };
  await assert.doesNotReject(build(32));
  await assert.rejects(build(33), /wide\.c:2:\d+: error/);
});
