// What Windows would need, as far as another system can show it.
import assert from 'node:assert/strict';
import { chmodSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { findProgram } from '../../../scripts/processes.js';
import { Background } from '../support/background.js';
import { cli, root, toolchains } from '../support/modules.js';
import { Project } from '../support/project.js';

const AWKWARD = `a b'c"d\\e $HOME %PATH% &|;<>^!(*)#é`;
const CMD_LIMIT = 8191;

function writeScript(project, name, body) {
  project.write({ [name]: `#!/bin/sh\n${body}\n` });
  chmodSync(join(project.path, name), 0o755);
}

/** An environment whose compiler refuses a line that cmd.exe would. */
function withShortLines(project, toolchain) {
  const refuse = `line="$*"; [ \${#line} -le ${CMD_LIMIT} ] || { echo Too long >&2; exit 1; }`;
  const limit = (name, command) => writeScript(project, name, `${refuse}\nexec ${command} "$@"`);
  if (toolchain === 'emscripten') {
    limit('tools/emcc', `'${findProgram('emcc')}'`);
    return { PATH: join(project.path, 'tools') + delimiter + process.env.PATH };
  }
  const sdk = process.env.WASI_SDK_PATH;
  limit(
    'sdk/bin/clang',
    sdk ? `'${sdk}/bin/clang'` : 'clang-19 --target=wasm32-wasi --sysroot=/usr',
  );
  return { WASI_SDK_PATH: 'sdk' };
}

function gameProject(files) {
  const project = new Project({
    ...files,
    'main.js': "import { createWorld } from './build/game.js'; createWorld();",
    'package.json': '{ "type": "module" }',
  });
  mkdirSync(join(project.path, 'node_modules'));
  symlinkSync(root, join(project.path, 'node_modules/tickwire'));
  return project;
}

const game = (top, body) => `#include <stdio.h>
#include <tickwire.h>
${top}
TW_MODULE(world) { ${body} }
`;

for (const toolchain of toolchains) {
  test(`${toolchain}: many sources and flags, and awkward names, reach the compiler`, () => {
    const macros = Array.from({ length: 300 }, (_, i) => i);
    // emcc is slow to start, and this many objects already pass the limit.
    const numbers = toolchain === 'emscripten' ? macros.slice(-40) : macros;
    const parts = numbers.map((i) => [
      `${AWKWARD}/part ${i}.c`,
      `int part${i}(void) { return A_MACRO_WITH_A_NAME_THAT_IS_RATHER_LONG_${i}; }`,
    ]);
    const project = gameProject({
      ...Object.fromEntries(parts),
      [`${AWKWARD}/parts.h`]: numbers.map((i) => `int part${i}(void);`).join('\n'),
      'game.c': game(
        '#include <parts.h>',
        `printf("%d %s\\n", ${numbers.map((i) => `part${i}()`).join(' + ')}, TEXT);`,
      ),
    });
    // wasm-ld cannot write into a folder with % in its name.
    const temporary = join(project.path, AWKWARD.replaceAll('%', ''));
    mkdirSync(temporary);
    const args = [
      ...['build', 'game.c', ...parts.map(([name]) => name), '--out', 'build'],
      ...['--toolchain', toolchain, '-I', AWKWARD, '-D', `TEXT=${JSON.stringify(AWKWARD)}`],
      ...macros.map((i) => `-DA_MACRO_WITH_A_NAME_THAT_IS_RATHER_LONG_${i}=${i}`),
    ];
    const env = { ...withShortLines(project, toolchain), TMPDIR: temporary };
    // The wasi wrapper has a new path each time, so its core must not go in the user's cache.
    if (toolchain === 'wasi') env.XDG_CACHE_HOME = temporary;
    project.run(process.execPath, [cli, ...args], env);
    const sum = numbers.reduce((a, b) => a + b);
    assert.equal(project.run(process.execPath, ['main.js']), `${sum} ${AWKWARD}\n`);
  });
}

const watch = [cli, 'build', 'game.c', '--out', 'build', '--watch', '--'];

test("the watcher's command gets its arguments as they were given", () => {
  const args = [AWKWARD, '', 'ends\\'];
  const project = new Project({
    'game.c': game('', ''),
    'save.cjs': "require('fs').writeFileSync('args.json', JSON.stringify(process.argv.slice(2)));",
  });
  project.run(process.execPath, [...watch, process.execPath, 'save.cjs', ...args]);
  assert.deepEqual(JSON.parse(project.read('args.json')), args);
});

function serveBehindNpm(t) {
  const project = new Project({
    'game.c': game('', ''),
    'package.json': JSON.stringify({ scripts: { serve: 'node server.js && echo Stopped' } }),
    'server.js': `process.on('SIGTERM', () => { console.log('Asked to end'); process.exit(); });
      console.log('Up');
      setInterval(() => {}, 1e3);`,
    'tmp/.keep': '',
  });
  const options = { cwd: project.path, env: { TMPDIR: join(project.path, 'tmp') } };
  const watcher = new Background(t, process.execPath, [...watch, 'npm', 'run', 'serve'], options);
  return { project, watcher };
}

test('a server behind npm and a shell ends with the watcher', async (t) => {
  const { watcher } = serveBehindNpm(t);
  await watcher.prints(/Up/);
  watcher.child.kill('SIGTERM');
  await watcher.prints(/Asked to end/);
});

test('such a server ends when the watcher crashes, too', async (t) => {
  const { project, watcher } = serveBehindNpm(t);
  await watcher.prints(/Up/);
  project.run('mv', ['tmp', 'gone']);
  project.write({ 'game.c': game('', 'puts("Edited");') });
  await watcher.prints(/Asked to end/);
  assert.equal(await watcher.ended, 1);
  assert.match(watcher.output, /ENOENT.*mkdtemp/);
});

function readToolchainFile(project, name, before, env) {
  project.write({
    'read.cmake': `${before}
      include("${join(root, 'cmake', name)}")
      message("\${CMAKE_C_COMPILER}")`,
  });
  return project.attempt('cmake', ['-P', 'read.cmake'], env);
}

test('wasi.cmake takes the clang of WASI_SDK_PATH, or says that there is none', () => {
  const project = new Project();
  const read = () => readToolchainFile(project, 'wasi.cmake', '', { WASI_SDK_PATH: project.path });
  assert.match(read().stderr, /Point WASI_SDK_PATH at/);
  writeScript(project, 'bin/clang', '');
  assert.equal(read().stderr, `${join(project.path, 'bin/clang')}\n`);
});

for (const launcher of ['em-config.bat', 'em-config.exe']) {
  test(`told that it is on Windows, emscripten.cmake runs ${launcher}`, () => {
    const project = new Project({
      'cmake/Modules/Platform/Emscripten.cmake': 'set(CMAKE_C_COMPILER found)',
    });
    writeScript(project, 'em-config', 'exit 1');
    writeScript(project, launcher, `echo '${project.path}'`);
    const env = { PATH: project.path + delimiter + process.env.PATH };
    const result = readToolchainFile(project, 'emscripten.cmake', 'set(CMAKE_HOST_WIN32 1)', env);
    assert.equal(result.stderr, 'found\n');
  });
}

test("the app's library asks for HEAPU8 only from an Emscripten that has it as a symbol", () => {
  const dependenciesWith = (library) => {
    runInNewContext(readFileSync(join(root, 'src/wasm/app/library.js'), 'utf8'), {
      LibraryManager: { library },
      mergeInto: Object.assign,
      STACK_SIZE: 1 << 20,
      CAN_ADDRESS_2GB: false,
    });
    return [...library.$tickwire__deps];
  };
  assert.deepEqual(dependenciesWith({ $HEAPU8: undefined }), ['$HEAPU8']);
  assert.deepEqual(dependenciesWith({}), []);
});
