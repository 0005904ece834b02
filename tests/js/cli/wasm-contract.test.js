import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { coreHash } from '../../../dist/cli/core-sources.js';
import { bytesOf } from '../../../dist/runtime/byte-text.js';
import { sourceHash, wasmText } from '../../../dist/runtime/prebuilt.js';
import { buildModule, toolchains } from '../support/modules.js';
import { fixture } from '../support/suites.js';

const EMPTY = '../../../src/empty_module.c';
const MIB = 2 ** 20;
const prebuilt = new WebAssembly.Module(bytesOf(wasmText));

async function build(name, toolchain) {
  const js = await buildModule(fixture(name), toolchain);
  return new WebAssembly.Module(readFileSync(js.replace(/js$/, 'wasm')));
}

const importsOf = (module) =>
  WebAssembly.Module.imports(module)
    .map((entry) => `${entry.module}.${entry.name}`)
    .sort();

/** Leaves out what Emscripten adds for its own glue, which the loader never calls. */
const exportsOf = (module) =>
  WebAssembly.Module.exports(module)
    .map((entry) => entry.name)
    .filter((name) => /^(tw_|memory$|_initialize$)/.test(name))
    .sort();

function instantiate(module) {
  const imports = {};
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    (imports[group] ??= {})[name] = () => assert.fail(`${name} was called`);
  }
  return new WebAssembly.Instance(module, imports).exports;
}

test('the prebuilt core is built from these sources', () => {
  assert.equal(sourceHash, coreHash(), 'The prebuilt core is stale. Run `npm run build:core`.');
});

test('the prebuilt core imports a few host functions and nothing else', () => {
  const imports = importsOf(prebuilt);
  for (const name of imports) assert.match(name, /^env\.tw_host_/);
  assert.ok(imports.length <= 8, imports.join(', '));
});

test('tickwire/core.wasm is the prebuilt core', () => {
  const file = new URL(import.meta.resolve('tickwire/core.wasm'));
  assert.ok(readFileSync(file).equals(bytesOf(wasmText)));
});

for (const toolchain of toolchains) {
  test(`${toolchain}: a module has the exports of the prebuilt core`, async () => {
    assert.ok(exportsOf(prebuilt).includes('tw_js_reserve'));
    assert.deepEqual(exportsOf(await build('libc.c', toolchain)), exportsOf(prebuilt));
  });

  test(`${toolchain}: a module that never prints imports what the prebuilt core does`, async () => {
    assert.deepEqual(importsOf(await build(EMPTY, toolchain)), importsOf(prebuilt));
  });

  test(`${toolchain}: memory is reserved once, in whole pages, up to 2 GiB`, async () => {
    const { memory, tw_js_reserve: reserve } = instantiate(await build(EMPTY, toolchain));
    assert.deepEqual([0, MIB, 2048 * MIB + 1].map(reserve), [0, 0, 0]);
    assert.equal(reserve(8 * MIB - 1), 1);
    assert.equal(reserve(16 * MIB), 0);
    assert.equal(memory.buffer.byteLength, 8 * MIB);
  });
}
