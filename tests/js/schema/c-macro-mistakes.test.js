import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { flags } from '../../../dist/cli/flags.js';
import { findToolchain } from '../../../dist/cli/toolchain.js';
import { cli, root, toolchains } from '../support/modules.js';
import { Project } from '../support/project.js';

const source = (top, body) => `#include <tickwire.h>
TW_STRUCT(Cell, (i32, x), (i32, y));
TW_COMPONENT(Position, (f32, x), (f32, y));
TW_EVENT(Hit, "unit.hit", (i32, amount), (i32, times));
TW_EVENT(Scored, "score.changed", (i32, score), (i32, bonus, optional));
${top};
void play(tw_world *world, int n, Hit hit) { (void)world, (void)n, (void)hit; ${body}; }
`;
const declaring = (declaration) => source(declaration, '');
const calling = (statement) => source('TW_COMPONENT(Frozen)', statement);

const fields = {
  '(int, points)': /write i32 in place of int$/,
  '(float, x)': /write f32 in place of float/,
  '(unsigned int, count)': /write u8, u16 or u32/,
  '(long long, count)': /write i32 or f64/,
  '(uint8_t, level)': /write u8 in place of uint8_t/,
  '(tw_entity, target)': /write entity in place of tw_entity/,
  '(char *, name)': /write string in place of char \*/,
  '(const char *, name)': /string in place of char \*/,
  '(struct Cell, cell)': /without struct/,
  '(boolean, alive)': /write bool/,
  '(Cel, cell)': /Cel is not a field type\. Write \(type, name\) with bool, i8/,
  '(points, i32)': /points is not a field type\. Write \(type, name\)/,
  '(Cell *, cells)': /Cell \* is not a field type\. Write \(type, name, list\)/,
  '(i32[3], cells)': /\(type, name, array\(N\)\)/,
  'i32, points': /Write each field as \(type, name\)/,
  '(i32 points)': /Write each field as \(type, name\)/,
  '(i32, x) (i32, y)': /commas between fields/,
  '(i32, x),': /commas between fields/,
  '(i32, cells, 3)': /write array\(N\), list, optional/,
  '(i32, cells, array)': /write array\(N\), list, optional/,
};

const mistakes = [
  ...Object.entries(fields).map(([field, advice]) => [
    field,
    declaring(`TW_EVENT(Made, "thing.made", ${field})`),
    advice,
  ]),
  ...Object.entries({
    'TW_COMPONENT(Mass, (i32, id), (double, kg))': /write f64/,
    'TW_EXTENDS(Hit, Crit, "unit.crit", (short, extra))': /write i16/,
    'TW_EVENT(Made, (i32, x))': /Write a name in quotes/,
    'TW_REQUEST(Make)': /Write a name in quotes/,
  }).map(([declaration, advice]) => [declaration, declaring(declaration), advice]),
  ...Object.entries({
    'tw_emit(world, Hit, 10)': /Write each field by name/,
    'tw_emit(world, Hit, n, 2)': /Write each field by name/,
    'tw_post(world, Hit, -1)': /Write each field by name/,
    'tw_set(world, 1, Position, 0.5f)': /Write each field by name/,
    'tw_spawn(world, (Position, 0, 0))': /Write each field by name/,
    'tw_spawn(world, Frozen)': /Write each component in parentheses/,
  }).map(([statement, advice]) => [statement, calling(statement), advice]),
];

const sound = source(
  `TW_ENUM(number, one, two);
   #define POINT (f32, x), (f32, y)
   TW_EVENT(Made, ("thing.made"), (bool, alive), (number, n), POINT, (Cell, c, optional_array(2)))`,
  `Hit *pointer = &hit;
   tw_emit(world, Hit, 0);
   tw_emit(world, Hit, hit);
   tw_emit(world, Hit, hit, );
   tw_emit(world, Hit, *pointer);
   tw_emit(world, Hit, 1 ? hit : *pointer);
   tw_emit(world, Hit, {1, 2});
   tw_emit(world, Hit, (Hit){1, 2});
   tw_emit(world, Hit, .amount = 1, 2);
   tw_emit(world, Hit, .amount = tw_ask(world, Hit, .times = '"').times, .times = 2);
   tw_spawn(world, (Position, .x = 1, .y = 2))`,
);

const compilers = { gcc: { command: 'gcc', target: [] } };
for (const name of toolchains) compilers[name] = findToolchain(name);

for (const [name, { command, target }] of Object.entries(compilers)) {
  function compile(input, ...more) {
    const args = [...target, ...flags.module, ...more, `-I${root}/src/include`, '-c', 'game.c'];
    const project = new Project({ 'game.c': input });
    return project.attempt(command, args);
  }

  describe(name, () => {
    test('every sound way to write a field or a value compiles with no warning', () => {
      const { status, stderr } = compile(sound, '-Wextra', '-Wpedantic');
      assert.deepEqual([status, stderr], [0, '']);
    });

    for (const [mistake, input, advice] of mistakes) {
      test(`the first complaint about ${mistake} says what to write`, () => {
        const lines = compile(input).stderr.split('\n');
        // GCC may first say which file or function it is in.
        const first =
          name === 'gcc' ? lines.find((line) => /(error|warning):/.test(line)) : lines[0];
        assert.match(first, advice);
      });
    }
  });
}

test('GCC still compiles fields by position', () => {
  const project = new Project({ 'game.c': calling('tw_emit(world, Hit, 1, 2)') });
  assert.equal(project.attempt('gcc', [`-I${root}/src/include`, '-c', 'game.c']).status, 0);
});

for (const toolchain of toolchains) {
  for (const statement of ['tw_emit(world, Hit, n)', 'tw_emit(world, Scored, .bonus = 5)']) {
    test(`${toolchain}: tickwire build says what to write for ${statement}`, () => {
      const args = [cli, 'build', 'game.c', '--out', 'build', '--toolchain', toolchain];
      const project = new Project({ 'game.c': calling(statement) });
      const { status, stderr } = project.attempt(process.execPath, args);
      assert.equal(status, 1);
      assert.match(stderr, /^game\.c:7:\d+: error: Write each field by name.*TW_SOME/);
    });
  }
}
