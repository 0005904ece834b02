import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { test } from 'node:test';
import { sourceFiles } from '../../scripts/source-files.js';
import { root } from './support/modules.js';

/** Each pair of a file and a path that it names by `pattern`. */
function uses(files, pattern) {
  const found = sourceFiles(files).flatMap((file) =>
    [...readFileSync(join(root, file), 'utf8').matchAll(pattern)].map(([, path]) => [file, path]),
  );
  assert.ok(found.length > 0);
  return found;
}

test('each layer of the core includes only those before it', () => {
  const layers = ['base', 'schema', 'bus', 'world', 'sim', 'wasm'];
  const backwards = uses('src/*.[ch]', /#include "(\w+)\//g).filter(
    ([file, layer]) => layers.indexOf(layer) > layers.indexOf(file.split('/')[1]),
  );
  assert.deepEqual(backwards, []);
});

test('the runtime imports no other folder of the bindings', () => {
  const outward = uses('bindings/js/runtime/*.ts', /from '([^']+)'/g).filter(
    ([file, path]) =>
      !path.startsWith('.') ||
      relative('bindings/js/runtime', join(dirname(file), path)).startsWith('..'),
  );
  assert.deepEqual(outward, []);
});
