import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../support/modules.js';

const { module: flags } = JSON.parse(readFileSync(join(root, 'cmake/flags.json'), 'utf8'));

const source = (call) => `#include <tickwire.h>
  TW_EVENT(Hit, "unit.hit", (i32, amount));
  TW_EVENT(Healed, "unit.healed", (i32, amount));
  TW_QUESTION(Reach, "unit.reach", (i32, steps));
  void edit(tw_world *world, Hit *event, void *context);
  void hear(tw_world *world, const Hit *event, void *context);
  void answer(tw_world *world, Reach *question, void *context);
  void brief(tw_world *world, const Hit *event);
  TW_MODULE(world) { ${call}; }`;

const wrong = {
  'another event': 'tw_handle(world, Healed, .apply = hear)',
  'an edit after raised': 'tw_handle(world, Hit, .raised = edit, .applied = edit)',
  'a missing parameter': 'tw_handle(world, Hit, .confirmed = brief)',
  'an event for a question': 'tw_answer(world, Reach, .apply = edit)',
};

for (const compiler of ['gcc', 'clang-19']) {
  const compile = (call) =>
    spawnSync(compiler, [...flags, '-Isrc/include', '-fsyntax-only', '-xc', '-'], {
      cwd: root,
      input: source(call),
      encoding: 'utf8',
    });

  test(`${compiler}: a handler of the wrong type does not compile`, () => {
    const right = compile(`tw_handle(world, Hit, .raised = edit, .apply = hear);
      tw_answer(world, Reach, .raised = answer, .applied = answer)`);
    assert.deepEqual([right.status, right.stderr], [0, '']);
    for (const [fault, call] of Object.entries(wrong)) {
      const { status, stderr } = compile(call);
      assert.equal(status, 1, fault);
      assert.match(stderr, /error: .*incompatible/, fault);
    }
  });
}
