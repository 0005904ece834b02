// Builds share the cache without locks: an entry appears whole, and any of them may remove one.
import { mkdir, readdir, rm, stat, utimes } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { asCliError } from './cli-error.js';

/** Makes a folder in the user's cache. */
export async function cacheFolder(...names: string[]): Promise<string> {
  const caches = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
  const folder = resolve(caches, 'tickwire', ...names);
  await asCliError(() => mkdir(folder, { recursive: true }));
  return folder;
}

/** Puts an entry last in line for removal, if it is still there. */
export async function markUsed(entry: string): Promise<void> {
  const now = new Date();
  await utimes(entry, now, now).catch(() => {});
}

/** Removes the entries that were used longest ago, until the rest are within the limits. */
export async function trim(folder: string, maxEntries: number, maxBytes = Infinity): Promise<void> {
  const paths = (await readdir(folder)).map((name) => join(folder, name));
  const found = await Promise.allSettled(
    paths.map(async (path) => ({ path, stats: await stat(path) })),
  );
  const entries = found.flatMap((each) => (each.status === 'fulfilled' ? [each.value] : []));
  entries.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  let bytes = 0;
  for (const [index, { path, stats }] of entries.entries()) {
    bytes += stats.size;
    if (index >= maxEntries || bytes > maxBytes) await rm(path, { recursive: true, force: true });
  }
}
