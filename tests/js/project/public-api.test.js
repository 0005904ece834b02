import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { listPublicApi } from '../../../scripts/public-api.js';
import { root } from '../support/modules.js';

// Programs rely on every line of these files. Add to them with `npm run api`, and take nothing out.
for (const [name, text] of Object.entries(listPublicApi())) {
  test(`api/${name} lists the public API`, () => {
    assert.deepEqual(text.split('\n'), readFileSync(join(root, 'api', name), 'utf8').split('\n'));
  });
}
