import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from './modules.js';

/**
 * Writes `{ path: text }` into a new folder that lasts as long as the test, and returns that folder.
 * It is inside the package, so that code there can import 'tickwire'.
 */
export function scratchFolder(test, files, parent = 'build') {
  mkdirSync(join(root, parent), { recursive: true });
  const folder = mkdtempSync(join(root, parent, 'scratch-'));
  test.after(() => rmSync(folder, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}
