// Checks every example in the README and under docs/, by the language of its block:
//
//   js     is a whole program, and is run
//   ts     is a whole program, and is type-checked
//   c      is a whole module, and is built; the examples after it import it as './build/game.js'
//   text   is what the js example just before it prints; without one, that must print nothing
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, test } from 'node:test';
import { promisify } from 'node:util';
import { buildModule, root, toolchains } from './support/modules.js';
import { scratchFolder } from './support/scratch.js';
import { typeErrors } from './support/type-errors.js';

const read = (path) => readFileSync(join(root, path), 'utf8');
const docs = readdirSync(join(root, 'docs'), { recursive: true })
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

function blocksOf(markdown) {
  return [...markdown.matchAll(/^```(\w*)\n(.*?)^```$/gms)].map((match) => ({
    language: match[1],
    code: match[2],
    line: markdown.slice(0, match.index).split('\n').length,
  }));
}

async function build(t, source) {
  const folder = scratchFolder(t, { 'game.c': source });
  const js = await buildModule(join(folder, 'game.c'), toolchains[0]);
  return {
    'build/game.js': readFileSync(js),
    'build/game.d.ts': readFileSync(js.replace(/\.js$/, '.d.ts')),
  };
}

async function run(t, files) {
  const cwd = scratchFolder(t, files, 'tests/build'); // where the optional peers can be imported
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ['main.js'], { cwd });
  assert.equal(stderr, '');
  return stdout;
}

for (const page of ['README.md', ...docs]) {
  describe(page, () => {
    const markdown = read(page);
    const blocks = blocksOf(markdown);

    blocks.forEach(({ language, code, line }, i) => {
      const source = blocks.slice(0, i).findLast((block) => block.language === 'c');
      const imported = async (t) => (code.includes('./build/game.js') ? build(t, source.code) : {});

      if (language === 'c') {
        test(`the C at line ${line} builds`, (t) => assert.doesNotReject(build(t, code)));
      } else if (language === 'js') {
        test(`the JS at line ${line} prints what the page says`, async (t) => {
          const expected = blocks[i + 1]?.language === 'text' ? blocks[i + 1].code : '';
          assert.equal(await run(t, { 'main.js': code, ...(await imported(t)) }), expected);
        });
      } else if (language === 'ts') {
        test(`the TypeScript at line ${line} compiles`, async (t) => {
          const folder = scratchFolder(t, { 'main.ts': code, ...(await imported(t)) });
          assert.equal(typeErrors(join(folder, 'main.ts')), '');
        });
      }
    });

    test('its links lead to files that exist', () => {
      const paths = [...markdown.matchAll(/\]\((?!\w+:)([^)#]+)[^)]*\)/g)].map((match) => match[1]);
      const broken = paths.filter((path) => !existsSync(join(root, dirname(page), path)));
      assert.deepEqual(broken, []);
    });
  });
}

test('the README lists every page', () => {
  const readme = read('README.md');
  assert.deepEqual(
    docs.filter((page) => !readme.includes(`(${page})`)),
    [],
  );
});

test('the table of errors is that of TW_ERRORS', () => {
  const rows = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1));
  const declared = rows(read('src/include/tickwire/error.h'), /X\((\w+),[\s\\]+"(.*)"\)/g);
  assert.ok(declared.length > 0);
  assert.deepEqual(rows(read('docs/errors.md'), /^\| `([A-Z_]+)` +\| (.*?) +\|/gm), declared);
});
