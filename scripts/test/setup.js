// The jobs that others need: packages, and the builds that many tests share.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from '../processes.js';

/** A step that calls one of a module's exports. */
export function call(file, name, ...args) {
  const [url, list] = [pathToFileURL(join(root, file)), args].map((each) => JSON.stringify(each));
  return [process.execPath, '--eval', `import(${url}).then((m) => m.${name}(...${list}))`];
}

function install(folder, ...needs) {
  const steps = [call('scripts/install.js', 'installPackages', [folder])];
  return { name: `install ${join(folder, 'package.json')}`, steps, needs };
}

const own = install('.');

export const packages = {
  tests: install('tests', own),
  web: install('web', own),
  site: install('site', own),
  lint: install('scripts/lint', own),
  currentColyseus: install('tests/multiplayer/current', own),
};

export const currentNode = {
  name: 'install Node 22',
  steps: [call('scripts/install.js', 'installCurrentNode')],
};

export const dist = {
  name: 'build dist',
  steps: [call('scripts/processes.js', 'runNpm', 'run --silent prepare')],
  needs: [own],
};

/** Fills the cache of cores, which tests that start together would each compile. */
function core(toolchain, source, ...options) {
  const steps = [call('tests/js/support/modules.js', 'buildModule', source, toolchain, options)];
  const name = ['build the core with', toolchain, ...options].join(' ');
  return { name, steps, needs: [dist], tools: [toolchain] };
}

const [wasi, emscripten] = ['wasi', 'emscripten'].map((toolchain) => ({
  release: core(toolchain, 'src/empty_module.c'),
  debug: core(toolchain, 'tests/js/fixtures/crashes.c', '--debug'),
}));
export const cores = { wasi, emscripten };

export const tarball = {
  name: 'pack and install the tarball',
  steps: [[process.execPath, 'tests/js/support/package.js']],
  needs: [dist],
};

export const starters = {
  name: 'install the starters',
  steps: [[process.execPath, 'tests/js/support/starter-files.js']],
  needs: [tarball],
};

export const webPackages = {
  name: "bundle the demos' packages",
  steps: [call('tests/js/support/browser.js', 'bundleWebPackages')],
  needs: [dist, packages.tests, packages.web],
};

export const demos = {
  name: 'build the demos',
  steps: [call('scripts/demos.js', 'buildDemos')],
  needs: [wasi.release],
};
