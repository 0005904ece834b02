import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { coreHash } from '../../../dist/cli/core-sources.js';

export const toolchains = ['wasi', 'emscripten'];
export const root = fileURLToPath(new URL('../../..', import.meta.url));
export const cli = join(root, 'dist/cli/main.js');

function filesIn(directory, extension, options) {
  const names = readdirSync(directory, options).filter((name) => name.endsWith(extension));
  return names.sort().map((name) => join(directory, name));
}

function digestOf(text, files) {
  const hash = createHash('sha256').update(text);
  for (const file of files) hash.update(readFileSync(file));
  return hash.digest('hex').slice(0, 16);
}

let tickwireKey;

/** Covers the sources, the headers beside them, the options, the core and the generator. */
function contentKey(sources, options) {
  tickwireKey ??= digestOf(coreHash(), filesIn(join(root, 'dist'), '.js', { recursive: true }));
  const headers = sources.flatMap((source) => filesIn(dirname(source), '.h'));
  return digestOf([tickwireKey, ...options].join('\0'), [...sources, ...headers]);
}

/**
 * Builds a C file (a path or file URL, or a list of them) with the CLI, unless that has been done.
 * `options` are further arguments for the CLI.
 * Returns the path of the .js; the .d.ts and .wasm are beside it.
 */
export async function buildModule(cFile, toolchain, options = []) {
  const sources = [cFile]
    .flat()
    .map((file) => (file instanceof URL ? fileURLToPath(file) : resolve(file)));
  const out = join(root, 'build/test-modules', `${toolchain}-${contentKey(sources, options)}`);
  const js = join(out, `${basename(sources[0], '.c')}.js`);
  // The CLI renames each file into place, the .js last, so parallel builds are safe.
  if (!existsSync(js)) {
    const args = [cli, 'build', ...sources, '--out', out, '--toolchain', toolchain, ...options];
    await promisify(execFile)(process.execPath, args);
  }
  return js;
}

/** Builds as `buildModule` does, and imports the result. */
export async function loadModule(cFile, toolchain, options) {
  return import(pathToFileURL(await buildModule(cFile, toolchain, options)));
}
