import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { describe, test } from 'node:test';
import { build } from 'esbuild';
import { root } from '../support/modules.js';
import { installedProject } from '../support/package.js';
import { byName, byPath, byRequire, expected, tourProject, tourSource } from '../support/tour.js';

const programs = {
  'import.js': tourSource(byName, 'console.log'),
  'require.cjs': tourSource(byName, 'console.log', byRequire),
  'path.js': tourSource(byPath, 'console.log'),
};
const project = tourProject(programs);
const manifest = JSON.parse(project.read('node_modules/tickwire/package.json'));
const peers = Object.keys(manifest.peerDependencies ?? {});

const entries = Object.entries(manifest.exports)
  .filter(([, target]) => target.default?.endsWith('.js'))
  .map(([path, target]) => ({
    specifier: posix.join('tickwire', path),
    // The start of the path of each of its own files.
    prefix: posix.join('node_modules/tickwire', target.default).replace(/(?<=\/)index\.js$/, ''),
  }));
const optional = entries.filter(({ specifier }) => !/^tickwire(\/module)?$/.test(specifier));

for (const file of Object.keys(programs)) {
  test(`Node runs both kinds of world by ${file.split('.')[0]}, with no peer installed`, () => {
    assert.deepEqual(JSON.parse(project.run('node', [file])), expected);
  });
}

/** The optional entry points that a bundler reaches from a module, before it shakes anything out. */
async function reachedFrom(specifier) {
  const { metafile } = await build({
    stdin: { contents: `export * from '${specifier}';`, resolveDir: project.path },
    absWorkingDir: project.path,
    external: peers,
    platform: /\/(storage|vite)$/.test(specifier) ? 'node' : 'browser',
    format: 'esm',
    bundle: true,
    metafile: true,
    write: false,
  });
  const inputs = Object.keys(metafile.inputs);
  return optional
    .filter(({ prefix }) => inputs.some((input) => input.startsWith(prefix)))
    .map((entry) => entry.specifier);
}

for (const specifier of ['tickwire', './build/game.js']) {
  test(`a bundle of ${specifier} holds no optional entry point`, async () => {
    assert.deepEqual(await reachedFrom(specifier), []);
  });
}

test('a bundle holds the optional entry point that it imports', async () => {
  assert.ok(optional.length > 0);
  for (const { specifier } of optional) {
    assert.ok((await reachedFrom(specifier)).includes(specifier), specifier);
  }
});

/** Imports the peers, and then prints what importing the module changes. */
async function printEffects(specifier, ...peers) {
  const { createHook } = await import('node:async_hooks');
  for (const peer of peers) await import(peer);
  const effects = [];
  const holders = [globalThis, Object.prototype, Array.prototype, Symbol, console];
  const keys = () => holders.flatMap((holder) => Reflect.ownKeys(holder));
  for (const name of ['Module', 'Instance', 'compile', 'instantiate']) {
    const original = WebAssembly[name];
    WebAssembly[name] = function (...args) {
      // Node compiles its own lexer of CommonJS, at a moment of its choosing.
      const caller = new Error().stack.split('\n')[2];
      if (!caller.includes('node:')) effects.push(name);
      else return new.target ? new original(...args) : original(...args);
    };
  }
  const init = (id, type) => /^(PROMISE|FS|FILEHANDLE)/.test(type) || effects.push(type);
  const before = keys();
  const hook = createHook({ init }).enable();
  await import(specifier);
  hook.disable();
  effects.push(
    ...keys()
      .filter((key) => !before.includes(key))
      .map(String),
  );
  console.log(JSON.stringify(effects));
}

describe('importing in Node prints nothing, starts nothing, compiles nothing and adds no global', () => {
  const withPeers = installedProject({
    'effects.js': `await (${printEffects})(...process.argv.slice(2));`,
    'noisy.js': 'globalThis.stray = setTimeout(() => {}); new WebAssembly.Module();',
  });
  for (const peer of peers) {
    const link = join(withPeers.path, 'node_modules', peer);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(root, 'tests/node_modules', peer), link);
  }
  function effectsOf(specifier) {
    const { stdout, stderr } = withPeers.attempt('node', ['effects.js', specifier, ...peers]);
    return stdout + stderr;
  }

  for (const { specifier } of entries) {
    test(specifier, () => assert.equal(effectsOf(specifier), '[]\n'));
  }

  test('unlike a module that does', () => {
    assert.deepEqual(JSON.parse(effectsOf('./noisy.js')), ['Timeout', 'Module', 'stray']);
  });
});
