import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { build } from 'esbuild';
import ts from 'typescript';
import { root } from './modules.js';
import { typeErrors } from './type-errors.js';

const packages = join(root, 'tests/node_modules');

/** Bundles a file for 'node' or 'browser', with React's development build. Returns the code. */
export async function bundleReact(file, platform) {
  const { outputFiles } = await build({
    entryPoints: [file],
    bundle: true,
    write: false,
    platform,
    jsx: 'automatic',
    // The package's own folder has no React, which is an optional peer.
    nodePaths: [packages],
  });
  return outputFiles[0].text;
}

export function reactTypeErrors(file) {
  const paths = { 'react-dom/*': [join(packages, '@types/react-dom/*.d.ts')] };
  return typeErrors(file, { jsx: ts.JsxEmit.ReactJSX, paths });
}

/** Runs a file in Node, which must say nothing on stderr. Returns what it prints. */
export async function runReact(file) {
  const input = await bundleReact(file, 'node');
  const options = { input, encoding: 'utf8' };
  const { stdout, stderr } = spawnSync(process.execPath, ['--input-type=commonjs'], options);
  assert.equal(stderr, '');
  return stdout;
}

export const reactFixture = (name) => join(root, 'tests/js/fixtures/react', name);
