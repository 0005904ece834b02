import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { BuildError, buildModule, inputsOf } from '../../../dist/cli/build-module.js';
import { textOf } from '../../../dist/runtime/byte-text.js';
import { toolchains } from '../support/modules.js';
import { Project } from '../support/project.js';

const game = (top, body = '') => `#include <tickwire.h>\n${top}\nTW_MODULE(world) { ${body} }\n`;

/** The options that build a new project's C files, and a way to name its files. */
function setUp(toolchain, files) {
  const project = new Project(files);
  const path = (name) => join(project.path, name);
  const sources = Object.keys(files).filter((name) => name.endsWith('.c'));
  return { path, options: { sources: sources.map(path), toolchain, debug: true } };
}

const failureOf = (options) =>
  buildModule(options).then(
    () => assert.fail('It built'),
    (error) => (assert.ok(error instanceof BuildError, error.stack), error),
  );

for (const toolchain of toolchains) {
  describe(toolchain, () => {
    test('a build gives the wasm, its JS and types, and the warnings', async () => {
      const top = 'TW_EVENT(Rang, NAME); static int unused; _Thread_local int rings;';
      const { options } = setUp(toolchain, {
        'game.c': game(top, 'rings++; tw_declare(world, Rang);'),
      });
      const { wasm, js, dts, warnings } = await buildModule({
        ...options,
        define: ['NAME="bell.rang"'],
      });
      assert.ok(js.includes(textOf(wasm)));
      assert.match(dts, /RANG: "bell\.rang"/);
      assert.match(warnings, /game\.c:2:\d+: warning: unused variable 'unused'/);
    });

    test('a compile error is that of the first source to have one, with its place', async () => {
      const { path, options } = setUp(toolchain, {
        'game.c': game('#include "rules.h"'),
        'rules.h': '#warning soon\nint lives = nine;',
        'other.c': '#error second',
      });
      const { message, diagnostics, location } = await failureOf(options);
      assert.equal(message, `${path('game.c')} did not compile.`);
      assert.deepEqual(location, { file: path('rules.h'), line: 2, column: 13 });
      assert.match(diagnostics, /undeclared identifier 'nine'/);
      assert.doesNotMatch(diagnostics, /second/);
    });

    test('a link error has diagnostics and no place', async () => {
      const { options } = setUp(toolchain, { 'game.c': game(''), 'other.c': game('') });
      const { diagnostics, location } = await failureOf(options);
      assert.match(diagnostics, /duplicate symbol: tw_module/);
      assert.equal(location, undefined);
    });

    test('a crash in TW_MODULE has its place', async () => {
      const { path, options } = setUp(toolchain, { 'game.c': game('int *lives;', '*lives = 3;') });
      const { message, location } = await failureOf(options);
      assert.match(message, /a null pointer/);
      assert.deepEqual(location, { file: path('game.c'), line: 3, column: 20 });
    });

    test('the inputs are the same before and after a build', async () => {
      const { path, options } = setUp(toolchain, {
        'game.c': game('#include <rules.h>'),
        'headers/rules.h': '',
        'headers/unused.h': '',
      });
      options.include = [path('headers')];
      const before = await inputsOf(options);
      const own = before.filter((file) => file.startsWith(path('')));
      assert.deepEqual(own, [path('game.c'), path('headers/rules.h')]);
      await buildModule(options);
      assert.deepEqual(await inputsOf(options), before);
    });
  });
}
