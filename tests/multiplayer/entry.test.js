import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { build } from 'vite';
import { root } from '../js/support/modules.js';
import { scratchFolder } from '../js/support/scratch.js';
import { typeErrors } from '../js/support/type-errors.js';

/** The files that a browser's bundle takes code from, when it imports this one name. */
async function filesBundledFor(t, name) {
  const source = `import { ${name} } from 'tickwire/colyseus'; console.log(${name});`;
  const folder = scratchFolder(t, { 'main.js': source });
  const { output } = await build({
    root: folder,
    logLevel: 'error',
    build: { write: false, rolldownOptions: { input: join(folder, 'main.js') } },
  });
  return Object.entries(output[0].modules)
    .filter(([, module]) => module.renderedLength > 0)
    .map(([path]) => path.slice(root.length));
}

test("a browser's bundle has none of the server's code, and nothing of Colyseus", async (t) => {
  const [client, server] = [
    [...(await filesBundledFor(t, 'followRoom')), ...(await filesBundledFor(t, 'joinRoom'))],
    await filesBundledFor(t, 'hostRoom'),
  ];
  const serverOnly = /\/(host|gate|audience|limits|generative-simulation)\.js$/;
  assert.equal(server.filter((path) => serverOnly.test(path)).length, 5);
  assert.ok(client.includes('dist/colyseus/follower.js'));
  assert.deepEqual(
    client.filter((path) => serverOnly.test(path) || /node_modules/.test(path)),
    [],
  );
});

test("Colyseus's rooms fit the types, and authorize narrows a payload by its name", () => {
  const file = join(root, 'tests/multiplayer/fixtures/room-types.ts');
  // Colyseus's own declarations need Node's, and do not pass a strict check.
  assert.equal(typeErrors(file, { skipLibCheck: true, types: ['node'] }), '');
});

// The folders in which each line, and ioredis, can be imported.
for (const [line, client, parent] of [
  ['0.16', 'colyseus.js', 'web/build'],
  ['the current line', '@colyseus/sdk', 'tests/multiplayer/current/build'],
]) {
  test(`saved rooms and joinRoom fit the types of ${line}, and of ioredis`, (t) => {
    const source = readFileSync(
      join(root, 'tests/multiplayer/fixtures/saved-room-types.ts'),
      'utf8',
    );
    const folder = scratchFolder(t, { 'main.ts': source.replace('colyseus.js', client) }, parent);
    assert.equal(typeErrors(join(folder, 'main.ts'), { skipLibCheck: true, types: ['node'] }), '');
  });
}
