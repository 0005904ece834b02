// Checks every example in the README and under docs/, by the language of its block:
//
//   js     is a whole program, and is run
//   ts     is a whole program, and is type-checked
//   c      is a whole module, and is built; the examples after it import it as './build/game.js'
//   text   is what the example just before it prints; without one, that must print nothing
//
// A block may name a file after its language. "html index.html" is a whole page, and is opened in
// Chromium. Any other, such as "js game.js", is served to the next such page, which must load it.
//
// The tutorial's examples build on each other, and have a test of their own. Every page's links are
// checked here.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { after, describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { installCurrentNode } from '../../../scripts/install.js';
import { launchBrowser, openPage } from '../support/browser.js';
import { blocksOf } from '../support/markdown.js';
import { buildModule, root, toolchains } from '../support/modules.js';
import { scratchFolder } from '../support/scratch.js';
import { serveFiles } from '../support/site.js';
import { typeErrors } from '../support/type-errors.js';

const INDEX = 'docs/README.md';
const TUTORIAL = 'docs/start/tutorial.md';

const read = (path) => readFileSync(join(root, path), 'utf8');
const docs = readdirSync(join(root, 'docs'), { recursive: true })
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);
const pages = ['README.md', ...docs];

const examplesOf = (page) => (page === TUTORIAL ? [] : blocksOf(read(page)));
const proseOf = (markdown) => markdown.replace(/^```.*?^```$/gms, '');

/** Returns the anchors that GitHub gives a page's headings. It numbers those that repeat. */
function anchorsOf(markdown) {
  const slugs = [...proseOf(markdown).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );
  return slugs.map((slug, i) => {
    const repeats = slugs.slice(0, i).filter((earlier) => earlier === slug).length;
    return repeats ? `${slug}-${repeats}` : slug;
  });
}

function leadsSomewhere(page, link) {
  const [path, anchor] = link.split('#');
  const target = path ? join(dirname(page), path) : page;
  if (!existsSync(join(root, target))) return false;
  return !anchor || !target.endsWith('.md') || anchorsOf(read(target)).includes(anchor);
}

async function build(t, source) {
  const folder = scratchFolder(t, { 'game.c': source });
  const js = await buildModule(join(folder, 'game.c'), toolchains[0]);
  return {
    'build/game.js': readFileSync(js),
    'build/game.d.ts': readFileSync(js.replace(/\.js$/, '.d.ts')),
  };
}

/** Returns the files of the module that a block imports, which is that of the last C before it. */
async function importedBy(t, blocks, i) {
  if (!blocks[i].code.includes('./build/game.js')) return {};
  return build(t, blocks.slice(0, i).findLast((block) => block.language === 'c').code);
}

// PixiJS reads `navigator` as it loads, which Node has from version 21.
const WITH_NAVIGATOR = 'data:text/javascript,globalThis.navigator ||= { userAgent: "" }';

async function run(t, files) {
  // In these folders, the optional peers can be imported. The current Colyseus has its own.
  const [parent, node] = files['main.js'].includes('@colyseus/sdk')
    ? ['tests/multiplayer/current/build', installCurrentNode()]
    : ['tests/build', process.execPath];
  const cwd = scratchFolder(t, files, parent);
  const args = ['--import', WITH_NAVIGATOR, 'main.js'];
  const { stdout, stderr } = await promisify(execFile)(node, args, { cwd });
  assert.equal(stderr, '');
  return stdout;
}

let browser;
after(async () => (await browser)?.close());

/** Returns what a page logs, once that is as many lines as `expected`, or it has failed. */
async function browse(t, files, expected) {
  const server = await serveFiles(files);
  t.after(server.close);
  const { page, errors } = await openPage(await (browser ??= launchBrowser()), 'about:blank');
  t.after(() => page.close());
  let printed = '';
  page.on('console', (message) => (printed += `${message.text()}\n`));
  await page.goto(server.url);
  const isShort = () => printed.split('\n').length < expected.split('\n').length;
  for (let tries = 0; tries < 600 && isShort() && errors.length === 0; tries++) await sleep(50);
  assert.deepEqual(errors, []);
  return printed;
}

for (const page of pages) {
  describe(page, () => {
    const markdown = read(page);
    const blocks = examplesOf(page);

    blocks.forEach(({ language, file, code, line }, i) => {
      const expected = blocks[i + 1]?.language === 'text' ? blocks[i + 1].code : '';

      if (file && file !== 'index.html') {
        test(`a page loads ${file}, at line ${line}`, () => {
          assert.ok(
            blocks
              .slice(i)
              .find((block) => block.file === 'index.html')
              ?.code.includes(file),
          );
        });
      } else if (file) {
        test(`the page at line ${line} logs what the text says`, async (t) => {
          const named = blocks.slice(0, i).filter((block) => block.file);
          const files = Object.fromEntries(named.map((block) => [block.file, block.code]));
          assert.equal(await browse(t, { ...files, 'index.html': code }, expected), expected);
        });
      } else if (language === 'c') {
        test(`the C at line ${line} builds`, (t) => assert.doesNotReject(build(t, code)));
      } else if (language === 'js') {
        test(`the JS at line ${line} prints what the page says`, async (t) => {
          assert.equal(
            await run(t, { 'main.js': code, ...(await importedBy(t, blocks, i)) }),
            expected,
          );
        });
      }
    });

    test('its links lead to files and headings that exist', () => {
      const links = [...proseOf(markdown).matchAll(/\]\((?!\w+:)([^)]+)\)/g)];
      const broken = links.map((match) => match[1]).filter((link) => !leadsSomewhere(page, link));
      assert.deepEqual(broken, []);
    });
  });
}

// As one program, so that the package's declarations are checked once and not for each example.
test('the TypeScript examples compile', async (t) => {
  const files = { 'all.ts': '' };
  for (const page of pages) {
    const blocks = examplesOf(page);
    for (const [i, { language, file, code, line }] of blocks.entries()) {
      if (language !== 'ts' || file) continue;
      const folder = `${page}/line-${line}`;
      const own = { 'main.ts': code, ...(await importedBy(t, blocks, i)) };
      for (const [path, text] of Object.entries(own)) files[`${folder}/${path}`] = text;
      files['all.ts'] += `import './${folder}/main.js';\n`;
    }
  }
  assert.notEqual(files['all.ts'], '');
  assert.equal(typeErrors(join(scratchFolder(t, files), 'all.ts')), '');
});

test("the manual's index lists every page once", () => {
  const rows = read(INDEX).matchAll(/^\| \[[^\]]+\]\(([^)]+)\)/gm);
  assert.deepEqual(
    [...rows].map((row) => `docs/${row[1]}`).sort(),
    docs.filter((page) => page !== INDEX).sort(),
  );
});

test('the table of errors is that of TW_ERRORS', () => {
  const rows = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1));
  const declared = rows(read('src/include/tickwire/error.h'), /X\((\w+),[\s\\]+"(.*)"\)/g);
  assert.ok(declared.length > 0);
  assert.deepEqual(
    rows(read('docs/reference/errors.md'), /^\| `([A-Z_]+)` +\| (.*?) +\|/gm),
    declared,
  );
});
