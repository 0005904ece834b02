import { readFileSync } from 'node:fs';

const { exports } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));

/**
 * What programs may import, as `[path, { types }]`. Only generated modules import ./module, and they
 * are built again for each release.
 */
export const publicEntries = Object.entries(exports).filter(
  ([path, { types }]) => types && path !== './module',
);
