import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildModule, toolchains } from '../support/modules.js';
import { scratchFolder } from '../support/scratch.js';
import { bridge, fixture } from '../support/suites.js';
import { typeErrors } from '../support/type-errors.js';

const readFixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));

test('types inferred from defineSchema refuse misspelt names and wrong payloads', (t) => {
  const folder = scratchFolder(t, { 'main.ts': readFixture('inferred-types.ts') });
  assert.equal(typeErrors(join(folder, 'main.ts')), '');
});

test('handlers, questions and simulations are typed by the schema', (t) => {
  const folder = scratchFolder(t, { 'main.ts': readFixture('simulation-types.ts') });
  assert.equal(typeErrors(join(folder, 'main.ts')), '');
});

test('what a lastTick reader gives cannot be changed, yet fits where an array is wanted', (t) => {
  const folder = scratchFolder(t, { 'main.ts': readFixture('reader-types.ts') });
  assert.equal(typeErrors(join(folder, 'main.ts')), '');
});

test('a generated .d.ts refuses misspelt names and wrong payloads', async (t) => {
  const built = await buildModule(bridge, toolchains[0]);
  const folder = scratchFolder(t, {
    'main.ts': readFixture('generated-types.ts'),
    'bridge.d.ts': readFileSync(built.replace(/\.js$/, '.d.ts')),
  });
  assert.equal(typeErrors(join(folder, 'main.ts')), '');
});

test('a generated .d.ts types questions and inputs', async (t) => {
  const built = await buildModule(fixture('rules.c'), toolchains[0]);
  const folder = scratchFolder(t, {
    'main.ts': readFixture('rules-types.ts'),
    'rules.d.ts': readFileSync(built.replace(/\.js$/, '.d.ts')),
  });
  assert.equal(typeErrors(join(folder, 'main.ts')), '');
});

const moduleWith = (statement) => `#include <tickwire.h>
TW_EVENT(Scored, "score.changed", (i32, score), (i32, bonus, optional));
TW_EVENT(Ended, "game.ended");
void on_scored(tw_world *world, const Scored *event, void *context) {}
TW_MODULE(world) {
  tw_declare(world, Scored, Ended);
  ${statement};
}
`;

const mistakes = {
  'a listener for another payload': ['tw_listen(world, Ended, on_scored)', /generic association/],
  'a bare value for an optional field': ['tw_emit(world, Scored, .bonus = 5)', /missing-braces/],
  'a misspelt field': ['tw_emit(world, Scored, .scor = 5)', /field designator 'scor'/],
  'a misspelt event': ['tw_emit(world, Scorde)', /undeclared identifier 'tw_type_Scorde'/],
};

for (const toolchain of toolchains) {
  const build = (t, statement) =>
    buildModule(join(scratchFolder(t, { 'game.c': moduleWith(statement) }), 'game.c'), toolchain);

  test(`in C, the right listener and TW_SOME compile (${toolchain})`, async (t) => {
    const statements =
      'tw_listen(world, Scored, on_scored); tw_emit(world, Scored, .bonus = TW_SOME(5))';
    await assert.doesNotReject(build(t, statements));
  });

  for (const [description, [statement, diagnostic]] of Object.entries(mistakes)) {
    test(`in C, ${description} does not compile (${toolchain})`, async (t) => {
      await assert.rejects(build(t, statement), { stderr: diagnostic });
    });
  }
}
