import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fail, findProgram, root, run, runNpm } from './processes.js';

export const browserPrograms = {
  chromium: ['chromium', 'chromium-browser', 'google-chrome'],
  firefox: ['firefox', 'firefox-esr'],
};

function clangHas(file) {
  const { stdout } = spawnSync('clang-19', ['-print-resource-dir'], { encoding: 'utf8' });
  return stdout && existsSync(join(stdout.trim(), file));
}

const program = (name, apt = name) => ({ present: () => findProgram(name), apt: [apt] });

const MESA = ['libegl1', 'libegl-mesa0', 'libgl1', 'libgl1-mesa-dri'];

/** Where there is no dpkg, the system is taken to have what the packages hold. */
function hasPackages(names) {
  if (!findProgram('dpkg-query')) return true;
  const args = ['--show', '--showformat=${db:Status-Status} ', ...names];
  const { status, stdout } = spawnSync('dpkg-query', args, { encoding: 'utf8' });
  return status === 0 && /^(installed )+$/.test(stdout);
}

const tools = {
  wasi: {
    present: () =>
      process.env.WASI_SDK_PATH ||
      (clangHas('lib/wasi') && findProgram('wasm-ld-19') && existsSync('/usr/lib/wasm32-wasi')),
    apt: ['clang-19', 'lld-19', 'libclang-rt-19-dev-wasm32', 'wasi-libc'],
  },
  emscripten: program('emcc', 'emscripten'),
  cc: program('cc', 'build-essential'),
  clang: program('clang-19'),
  cxx: program('c++', 'build-essential'),
  sanitizers: {
    present: () => clangHas('include/sanitizer/tsan_interface.h'),
    apt: ['clang-19', 'libclang-rt-19-dev'],
  },
  coverage: program('llvm-cov-19', 'llvm-19'),
  cmake: program('cmake'),
  make: program('make'),
  git: program('git'),
  clangFormat: program('clang-format-19'),
  clangTidy: program('clang-tidy-19'),
  jsc: program('jsc', 'libjavascriptcoregtk-4.0-bin'),
  redis: program('redis-server'),
  chromium: { present: () => findProgram(...browserPrograms.chromium), apt: ['chromium'] },
  firefox: { present: () => findProgram(...browserPrograms.firefox), apt: ['firefox-esr'] },
  softwareGl: { present: () => hasPackages(MESA), apt: MESA },
};

/** Installs those of the named tools that are missing, or says how to. */
export function installTools(names) {
  const missing = [...new Set(names)].filter((name) => !tools[name].present());
  if (missing.length === 0) return;
  const packages = missing.flatMap((name) => tools[name].apt);
  const sudo = process.getuid?.() === 0 ? [] : ['sudo'];
  const apt = (...args) => {
    const [command, ...rest] = [...sudo, 'apt-get', ...args];
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    return spawnSync(command, rest, { stdio: 'inherit', env }).status === 0;
  };
  if (findProgram('apt-get')) {
    console.log(`Installing with apt: ${packages.join(' ')}`);
    if (apt('update') && apt('install', '--yes', '--no-install-recommends', ...packages)) return;
  }
  fail(`Could not install: ${missing.join(', ')}. On Debian or Ubuntu, run:
  sudo apt-get install ${packages.join(' ')}
Elsewhere, put the same programs on PATH. For wasi, set WASI_SDK_PATH to an unpacked wasi-sdk.`);
}

/** Installs the npm packages of each folder whose lockfile has changed since the last time. */
export function installPackages(folders) {
  for (const folder of new Set(folders)) {
    const cwd = join(root, folder);
    const lockfile = readFileSync(join(cwd, 'package-lock.json'), 'utf8');
    const installed = join(cwd, 'node_modules/.installed-lockfile');
    if (existsSync(installed) && readFileSync(installed, 'utf8') === lockfile) continue;
    console.log(`Installing the npm packages of ${join(folder, 'package.json')}`);
    runNpm('ci --ignore-scripts --include=dev', folder);
    writeFileSync(installed, lockfile);
  }
}

const prefix = join(root, 'build/node22');

/** Colyseus from 0.17 needs Node 22. This is the path of such a Node: this one, or conda-forge's. */
export const currentNodePath =
  parseInt(process.versions.node) >= 22
    ? process.execPath
    : join(prefix, process.platform === 'win32' ? 'node.exe' : 'bin/node');

/** Returns `currentNodePath`, once there is a Node there. */
export function installCurrentNode() {
  if (existsSync(currentNodePath)) return currentNodePath;
  const conda = findProgram('micromamba', 'mamba', 'conda');
  if (!conda) {
    fail(`The tests of the current Colyseus need Node 22 or later. Run them with one, or put
micromamba, mamba or conda on PATH, and they will install it in build/node22.`);
  }
  console.log('Installing Node 22 from conda-forge in build/node22');
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  run(conda, ['create', '--yes', '--quiet', '--prefix', prefix, ...channel, 'nodejs=22']);
  return currentNodePath;
}
