import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../support/modules.js';
import { reactFixture, reactTypeErrors, runReact } from '../support/react.js';
import { scratchFolder } from '../support/scratch.js';

test("a server renders the world's values as text, and subscribes to nothing", async () => {
  const { html, listeners } = JSON.parse(await runReact(reactFixture('server.jsx')));
  assert.equal(html, '<button>&lt;b&gt;Kay&lt;/b&gt;: 7 hp, 3 points</button>');
  assert.equal(listeners, 0);
});

test('the hooks are typed by the schema, and refuse misspelt names', (t) => {
  const folder = scratchFolder(t, { 'main.ts': readFileSync(reactFixture('types.ts')) });
  assert.equal(reactTypeErrors(join(folder, 'main.ts')), '');
});

test('the examples in docs/guides/react.md compile, and the server prints what the page says', async (t) => {
  const page = readFileSync(join(root, 'docs/guides/react.md'), 'utf8');
  const blocks = [...page.matchAll(/^```tsx\n(?:\/\/ (\S+)\n)?(.*?)^```$/gms)];
  const files = Object.fromEntries(blocks.map(([, name, code]) => [name, code]));
  const all = Object.keys(files).map((name) => `import './${name.replace(/tsx$/, 'js')}';\n`);
  const folder = scratchFolder(t, { ...files, 'all.ts': all.join('') });
  assert.equal(reactTypeErrors(join(folder, 'all.ts')), '');
  assert.equal(await runReact(join(folder, 'server.tsx')), /^```text\n(.*?)^```$/ms.exec(page)[1]);
});
