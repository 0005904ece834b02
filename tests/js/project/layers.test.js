import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { test } from 'node:test';
import { apiPath, generateApi } from '../../../scripts/generate-api.js';
import { sourceFiles } from '../../../scripts/source-files.js';
import { root } from '../support/modules.js';
import { scratchFolder } from '../support/scratch.js';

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
  const backwards = uses('src/*/*.[ch]', /#include "(\w+)\//g).filter(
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

/** The files that are left once all that use no other have been taken away, again and again. */
function filesInCircles(edges) {
  const users = new Set(edges.map(([file]) => file));
  const left = edges.filter(([file, used]) => users.has(used) && used !== file);
  return left.length < edges.length ? filesInCircles(left) : [...users].sort();
}

test('a circle is found', () => {
  const edges = ['ab', 'bc', 'cb', 'cd', 'ee'].map((pair) => [...pair]);
  assert.deepEqual(filesInCircles(edges), ['a', 'b', 'c']);
});

test('the files of the bus call each other in no circle', (t) => {
  const folder = scratchFolder(t, {});
  const definedIn = new Map();
  const needs = sourceFiles('src/bus/*.c').flatMap((file) => {
    const object = join(folder, 'each.o');
    execFileSync('cc', ['-c', '-Isrc', '-Isrc/include', file, '-o', object], { cwd: root });
    const symbols = [
      ...execFileSync('nm', [object], { encoding: 'utf8' }).matchAll(/ ([TU]) (\w+)/g),
    ];
    for (const [, kind, name] of symbols) if (kind === 'T') definedIn.set(name, file);
    return symbols.map(([, , name]) => [file, name]);
  });
  assert.equal(definedIn.get('tw_publish'), 'src/bus/emit.c');
  assert.deepEqual(filesInCircles(needs.map(([file, name]) => [file, definedIn.get(name)])), []);
});

test('the files of the runtime import each other in no circle, types included', () => {
  const edges = uses('bindings/js/runtime/*.ts', /from '\.\/([^']+)\.js'/g).map(([file, used]) => [
    basename(file, '.ts'),
    used,
  ]);
  // A world has systems, and each has its `world`.
  const others = edges.filter(([file, used]) => file !== 'system' || used !== 'world');
  assert.deepEqual(filesInCircles(others), []);
});

test('no C outside src/wasm/ calls JS or is called by it', () => {
  const files = uses('src/*.[ch]', /\b(tw_js_|tw_host|TW_EXPORT|TW_IMPORT)/g).map(([file]) => file);
  assert.deepEqual(
    files.filter((file) => !file.startsWith('src/wasm/')),
    [],
  );
});

test('the signatures of the exports are those of the C', () => {
  assert.equal(readFileSync(apiPath, 'utf8'), generateApi(), 'Run `npm run build:core`.');
});
