import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { folderStore, redisStore } from 'tickwire/colyseus/storage';
import { assertFails } from '../js/support/assert-error.js';
import { scratchFolder } from '../js/support/scratch.js';
import { startRedis } from './support/programs.js';

const stores = {
  folderStore: (t) => folderStore(join(scratchFolder(t, {}), 'not/there/yet')),
  redisStore: async (t) => redisStore((await startRedis(t)).client),
};

for (const [name, makeStore] of Object.entries(stores)) {
  test(`${name} takes only the next version, from only one of those who race for it`, async (t) => {
    const store = await makeStore(t);
    const read = async () => {
      const found = await store.read('game');
      return found && [found.version, ...found.bytes];
    };
    assert.equal(await read(), undefined);
    for (let version = 1; version <= 11; version++) {
      const racers = [0, 1, 2, 3].map((i) => store.write('game', version, Uint8Array.of(255, i)));
      const results = await Promise.all(racers);
      assert.equal(results.filter(Boolean).length, 1);
      for (const wrong of [1, version, version + 2])
        assert.equal(await store.write('game', wrong, Uint8Array.of(9)), false);
      assert.deepEqual(await read(), [version, 255, results.indexOf(true)]);
    }
    await store.delete('game');
    assert.equal(await store.write('game', 12, Uint8Array.of(9)), false);
    assert.equal(await read(), undefined);
  });
}

test('folderStore ignores what a killed writer left, and clears it away', async (t) => {
  const folder = scratchFolder(t, {});
  const store = folderStore(folder);
  await store.write('game', 1, Uint8Array.of(1));
  writeFileSync(join(folder, 'game/2.half.draft'), 'half');
  assert.equal((await store.read('game')).version, 1);
  for (const version of [2, 3]) await store.write('game', version, Uint8Array.of(version));
  assert.deepEqual(readdirSync(join(folder, 'game')), ['3.save']);
});

test('folderStore refuses an id that could be a path', async (t) => {
  const folder = scratchFolder(t, { 'store/kept': '', 'beside/1.save': '' });
  const store = folderStore(join(folder, 'store'));
  for (const id of ['../beside', '..', '.', '', 'a/b', 'a\\b', 'a\n', ['a']]) {
    for (const method of ['read', 'write', 'delete'])
      await assert.rejects(store[method](id, 1, Uint8Array.of(1)), { code: 'INVALID_ARGUMENT' });
  }
  assert.equal(readdirSync(folder, { recursive: true }).length, 4);
});

test('a store names the argument that is wrong', () => {
  assertFails(() => folderStore(), 'INVALID_ARGUMENT', 'folder');
  assertFails(() => redisStore('redis://127.0.0.1'), 'INVALID_ARGUMENT', 'ioredis');
});
