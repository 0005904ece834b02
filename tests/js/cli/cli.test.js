import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { cli, root, toolchains } from '../support/modules.js';
import { Project } from '../support/project.js';

const source = (body, top = '') => `#include <tickwire.h>\n${top}\nTW_MODULE(world) { ${body} }\n`;
const tickwire = (project, args, env) => project.attempt(process.execPath, [cli, ...args], env);

function assertRefused({ status, stderr }, ...messages) {
  assert.equal(status, 1, stderr);
  for (const message of messages) assert.match(stderr, message);
  assert.doesNotMatch(stderr, /^\s+at /m, 'A stack trace was printed');
}

describe('arguments', () => {
  const project = new Project({ 'game.c': source(''), 'game.h': '' });
  const mistakes = [
    ['bild', /unknown command "bild"/],
    ['build --out build', /at least one C file/],
    ['build game.c', /--out build/],
    ['build gaem.c --out build', /cannot find the file gaem\.c/],
    ['build game.h --out build', /game\.h is not a C source/],
    ['build game.c --out build --fast', /--fast/],
    ['build game.c --out build --toolchain gcc', /"gcc"\. Use wasi or emscripten/],
    ['build game.c --out game.h', /game\.h/],
    ['build game.c --out build -- vite', /needs --watch/],
    ['build game.c --out build --runtime lib', /cannot find lib.module\.js/],
    ['build game.c --out build --watch -- ./absent --help', /cannot run \.\/absent/],
    ['build game.c --out build --cflag', /--cflag.*missing/],
    ['build game.c --out build --cflag=', /compiler flag is empty/],
    ['build game.c --out build --cflag -fsyntax-only', /made no object of game\.c/],
    ['init', /name a folder/],
    ['init My Game', /needs quotes: 'My Game'/],
    ['init game --rust', /--rust/],
    ['init game.c', /game\.c is a file/],
  ];
  for (const [line, message] of mistakes) {
    test(`tickwire ${line} is refused`, () => {
      assertRefused(tickwire(project, line.split(' ')), message);
    });
  }

  test('--runtime takes a URL as it is', () => {
    const args = ['build', 'game.c', '--out', 'hosted', '--runtime', 'https://example.com/dist/'];
    project.run(process.execPath, [cli, ...args]);
    assert.match(project.read('hosted/game.js'), /from "https:\/\/example.com\/dist\/module.js";/);
  });

  test('--help and --version answer', () => {
    assert.match(project.run(process.execPath, [cli, 'build', '--help']), /--toolchain/);
    assert.match(project.run(process.execPath, [cli, '--version']), /^\d+\.\d+\.\d+/);
  });

  test('a missing compiler is answered with the command that installs it', () => {
    const args = ['build', 'game.c', '--out', 'build'];
    const bare = { PATH: project.path, WASI_SDK_PATH: '' };
    assertRefused(tickwire(project, args, bare), /apt-get install clang-19 lld-19 \S+ wasi-libc/);
    assertRefused(
      tickwire(project, [...args, '--toolchain', 'emscripten'], bare),
      /apt-get install emscripten/,
    );
    assertRefused(tickwire(project, args, { WASI_SDK_PATH: project.path }), /Point WASI_SDK_PATH/);
  });
});

for (const toolchain of toolchains) {
  describe(toolchain, () => {
    const build = (project, ...args) =>
      tickwire(project, ['build', ...args, '--out', 'build', '--toolchain', toolchain]);

    test('sources, headers, macros and large statics make a module named after the first', () => {
      const project = new Project({
        'my-game.c': source('printf("%d\\n", lives() + EXTRA);', '#include <rules.h>'),
        'headers/rules.h': '#include <stdio.h>\nint lives(void);',
        'more/my-game.c': 'volatile char map[8 << 20]; int lives(void) { return map[1] + 3; }',
        'main.mjs': "import { createWorld } from './build/my-game.js'; createWorld();",
        'package.json': '{ "type": "module" }',
      });
      mkdirSync(join(project.path, 'node_modules'));
      symlinkSync(root, join(project.path, 'node_modules/tickwire'));

      const result = build(project, 'my-game.c', 'more/my-game.c', '-Iheaders', '-D', 'EXTRA=4');
      assert.deepEqual([result.status, result.stderr], [0, '']);
      const written = readdirSync(join(project.path, 'build'));
      assert.deepEqual(written, ['my-game.d.ts', 'my-game.js', 'my-game.wasm']);
      assert.equal(project.run(process.execPath, ['main.mjs']), '7\n');
    });

    test('--cflag passes flags to the compiler, after our own', () => {
      const project = new Project({
        'game.c': source('', '_Static_assert(__STDC_VERSION__ > 201112 && (char)-1 > 0, "flags");'),
      });
      assertRefused(build(project, 'game.c', '--cflag=-std=gnu17'), /flags/);
      assertRefused(
        build(project, 'game.c', '--cflag', '-fmystery'),
        /unknown argument.*-fmystery/,
      );
      const result = build(project, 'game.c', '--cflag=-std=gnu17', '--cflag', '-funsigned-char');
      assert.deepEqual([result.status, result.stderr], [0, '']);
    });

    test('each call that the host cannot serve, or that is not defined, is named', () => {
      const project = new Project({
        'game.c': source(
          `printf("%p %d %d %s", fopen("save", "r"), (int)time(NULL), (int)clock(), getenv("A"));
           if (getchar()) load_level();`,
          '#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nvoid load_level(void);',
        ),
      });
      assertRefused(
        build(project, 'game.c'),
        /fopen\(\) is not available\. A module has no files/,
        /time\(\) is not available\. A module has no clock/,
        /clock\(\) is not available/,
        /getenv\(\) is not available/,
        /getchar\(\) is not available/,
        /load_level\(\) is called but not defined/,
      );
      assert.ok(!existsSync(join(project.path, 'build')));
    });

    test('sources with no TW_MODULE are told to add one', () => {
      assertRefused(build(new Project({ 'game.c': 'int lives;' }), 'game.c'), /TW_MODULE\(world\)/);
    });

    test('a compile error shows as the compiler printed it', () => {
      const project = new Project({ 'game.c': source('return lives;') });
      assertRefused(build(project, 'game.c'), /game\.c:3:\d+: error: .*'lives'/);
    });

    test('a clash of names is refused, and leaves earlier output alone', () => {
      const earlier = { 'build/game.js': 'js', 'build/game.d.ts': 'ts', 'build/game.wasm': 'wasm' };
      const project = new Project({
        ...earlier,
        'game.c': source(
          'tw_declare(world, Add, AddRequest);',
          'TW_REQUEST(Add, "score.add"); TW_REQUEST(AddRequest, "score.addRequest");',
        ),
      });
      assertRefused(build(project, 'game.c'), /score\.add\b/, /score\.addRequest/);
      for (const [name, content] of Object.entries(earlier))
        assert.equal(project.read(name), content);
    });
  });
}
