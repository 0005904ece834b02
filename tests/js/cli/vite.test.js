// The plugin without a browser. tests/browser/vite*.test.js have the rest.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { createWorld, defineSchema } from 'tickwire';
import { tickwire } from 'tickwire/vite';
import ts from 'typescript';
import { createServer } from 'vite';
import { migrationsBetween } from '../../../dist/dev/migrations.js';
import { root } from '../support/modules.js';
import { scratchFolder } from '../support/scratch.js';
import { typeErrors } from '../support/type-errors.js';

const game = readFileSync(join(root, 'templates/c/src/game.c'), 'utf8');

async function serve(t, folder, options) {
  const server = await createServer({
    root: folder,
    configFile: false,
    logLevel: 'silent',
    plugins: [tickwire(options)],
    ssr: { external: ['tickwire'] },
    server: { middlewareMode: true, ws: false, watch: null },
  });
  t.after(() => server.close());
  return server;
}

test('options that are wrong are refused by name', () => {
  for (const [options, message] of [
    ['game.c', /options of tickwire\(\) must be an object/],
    [{ sources: ['a.c'] }, /has no option 'sources'.*modules/],
    [
      { include: 'headers' },
      /`include` of tickwire\(\) must be an array of strings, not "headers"/,
    ],
    [{ define: { FAST: 1 } }, /`define` .* an array of strings/],
    [{ cflags: [''] }, /`cflags` .* an array of strings/],
    [{ toolchain: 'gcc' }, /'wasi' or 'emscripten', not "gcc"/],
    [{ debug: 'yes' }, /`debug` .* true or false/],
    [{ recordSeconds: -1 }, /`recordSeconds` .* 0 or more/],
    [{ modules: ['game.c'] }, /`modules` must be an object/],
    [{ modules: { game: {} } }, /the path of a \.c file, not "game"/],
    [{ modules: { 'game.c': ['a.c'] } }, /module game\.c must be an object/],
    [{ modules: { 'game.c': { source: [] } } }, /game\.c has no option 'source'/],
    [{ modules: { 'game.c': { sources: 'a.c' } } }, /`sources` of game\.c/],
  ]) {
    assert.throws(() => tickwire(options), { code: 'INVALID_ARGUMENT', message });
  }
});

test('a module or a source that is not there is named', async (t) => {
  const folder = scratchFolder(t, { 'game.c': game });
  await assert.rejects(
    serve(t, folder, { modules: { 'gaem.c': {} } }),
    /lists gaem\.c, but there is no/,
  );
  for (const source of ['phisics.c', 'phisics']) {
    const server = await serve(t, folder, { modules: { 'game.c': { sources: [source] } } });
    await assert.rejects(server.ssrLoadModule('/game.c'), /no file or folder .*phisics/);
  }
});

test('server code imports C too, and `?raw` still gives its text', async (t) => {
  const server = await serve(t, scratchFolder(t, { 'game.c': game }));
  const world = (await server.ssrLoadModule('/game.c')).createWorld();
  world.emit('score.add', { points: 4 });
  assert.deepEqual(world.resource('Score'), { total: 4 });
  assert.equal((await server.ssrLoadModule('/game.c?raw')).default, game);
});

test('TypeScript knows the types of an imported C file', async (t) => {
  const emitting = (payload) =>
    `import { createWorld } from './game.c';\ncreateWorld().emit('score.add', ${payload});`;
  const files = { 'right.ts': emitting('{ points: 1 }'), 'wrong.ts': emitting('{ pints: 1 }') };
  const folder = scratchFolder(t, { 'game.c': game, ...files });
  await (await serve(t, folder)).ssrLoadModule('/game.c');
  for (const module of [ts.ModuleKind.NodeNext, ts.ModuleKind.Preserve]) {
    const options = { module, allowArbitraryExtensions: true };
    assert.equal(typeErrors(join(folder, 'right.ts'), options), '');
    assert.match(typeErrors(join(folder, 'wrong.ts'), options), /'pints' does not exist/);
  }
});

test("what the plugin says of Vite's types is true of them", (t) => {
  const main = `import { tickwire } from 'tickwire/vite';
import { defineConfig, type Plugin, type ViteDevServer } from 'vite';
import type { buildPlugin } from '../../../dist/vite/build-plugin.js';
import type { Server } from '../../../dist/vite/host.js';
import type { servePlugin } from '../../../dist/vite/serve-plugin.js';

defineConfig({ plugins: [tickwire({ modules: { 'game.c': { sources: ['rules'] } } })] });
export const asPlugin = (own: ReturnType<typeof buildPlugin | typeof servePlugin>): Plugin => own;
export const asServer = (server: ViteDevServer): Server => server;
`;
  const folder = scratchFolder(t, { 'main.ts': main }, 'tests/build');
  assert.equal(typeErrors(join(folder, 'main.ts'), { skipLibCheck: true }), '');
});

/** A world of the second schema, with the state that `fill` gave one of the first. */
function afterEdit(before, after, fill) {
  const [from, to] = [before, after].map((types) => defineSchema(types));
  const [old, world] = [from, to].map((schema) => createWorld({ schema, onError: 'throw' }));
  const made = fill(old);
  world.restore(old.snapshot(), { migrate: migrationsBetween(from.declarations, to.declarations) });
  return { world, made };
}

test('an edited field keeps its value where that fits, and otherwise takes its default', () => {
  for (const [type, value, edited, expected] of [
    ['i32', 200, { x: 'u8' }, 200],
    ['i32', 300, { x: 'u8', $defaults: { x: 9 } }, 9],
    ['i32', -1, { x: 'u32' }, 0],
    ['f32', 2, { x: 'i32' }, 2],
    ['f32', 2.5, { x: 'i32' }, 0],
    ['i32', 7, { x: 'f32' }, 7],
    ['i32', 7, { x: 'bool' }, false],
    ['i32', 7, { x: 'i32?' }, 7],
    ['i32', 7, { x: 'i32[2]' }, [0, 0]],
    ['i32?', undefined, { x: 'i32' }, 0],
    ['i32?', undefined, { x: 'i8?', $defaults: { x: 4 } }, undefined],
    ['i32[3]', [1, 2, 3], { x: 'i32[2]' }, [1, 2]],
    ['i32[2]', [1, 999], { x: 'i8[3]' }, [1, 0, 0]],
    [['a', 'b', 'c'], 'c', { x: ['a', 'c'] }, 'c'],
    [['a', 'b', 'c'], 'b', { x: ['a', 'c'] }, 'a'],
    [{ a: 'i32', b: 'i32' }, { a: 1, b: 2 }, { x: { b: 'f32', c: 'bool' } }, { b: 2, c: false }],
    ['i32', 7, { y: 'i32' }, undefined],
  ]) {
    const { world, made } = afterEdit(
      { components: { Part: { x: type, same: 'i32' } } },
      { components: { Part: { same: 'i32', ...edited } } },
      (old) => old.spawn({ Part: { x: value, same: 5 } }),
    );
    const { x, same } = world.get(made, 'Part');
    assert.deepEqual([x, same], [expected, 5], JSON.stringify([type, edited]));
  }
});

test('types that are gone or of another kind are dropped, and posts keep what fits', () => {
  const { world, made } = afterEdit(
    {
      components: { Gone: { x: 'i32' }, Moved: { x: 'i32' } },
      resources: { Lost: { x: 'i32' } },
      events: { 'bell.rung': { note: 'string', times: 'i32' }, 'door.shut': {} },
    },
    {
      resources: { Moved: { x: 'i32' } },
      events: { 'bell.rung': { note: 'string', path: 'i32[]' } },
    },
    (old) => {
      old.setResource('Lost', { x: 1 });
      old.getEventBus().post('bell.rung', { note: 'C', times: 2 });
      old.getEventBus().post('door.shut');
      return old.spawn({ Gone: { x: 1 }, Moved: { x: 2 } });
    },
  );
  const heard = [];
  world.listen('bell.rung', (payload) => heard.push(payload));
  world.tick();
  assert.deepEqual(heard, [{ note: 'C', path: [] }]);
  assert.deepEqual(world.resource('Moved'), { x: 0 });
  assert.ok(world.despawn(made));
});
