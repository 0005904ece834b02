import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { root } from '../support/modules.js';

// The target is 70,000 bytes, which the package misses. This budget stops it from growing unseen.
const BUDGET = 115_000;

test('createWorld, bundled and minified with its wasm, gzips within the budget', async (t) => {
  const { outputFiles } = await build({
    stdin: { contents: "export { createWorld } from 'tickwire';", resolveDir: root },
    format: 'esm',
    bundle: true,
    minify: true,
    write: false,
  });
  const size = gzipSync(outputFiles[0].contents, { level: 9 }).length;
  t.diagnostic(`${size} bytes`);
  assert.ok(size <= BUDGET, `${size} bytes is over the budget of ${BUDGET}`);
});
