import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { runCompiler } from './compiler.js';
import { eachInParallel } from './each-in-parallel.js';
import { listingFlags, readListing, searchFolders } from './headers.js';
import { ObjectCache } from './object-cache.js';
import { type BuildOptions, type Recipe, recipeFor } from './recipe.js';
import { responseFile } from './response-file.js';
import { withScratchFolder } from './scratch-folder.js';

/** Asks the preprocessor, which answers even for C that does not compile. */
function includedBy(recipe: Recipe, source: string): Promise<string[]> {
  return withScratchFolder(async (scratch) => {
    const rule = join(scratch, 'rule.d');
    const flags = await responseFile(join(scratch, 'flags.rsp'), recipe.compile);
    await runCompiler(recipe.toolchain, [flags, ...listingFlags(recipe, rule, 'only'), source]);
    return existsSync(rule) ? readListing(rule) : [];
  });
}

/**
 * What to watch, as absolute paths: the sources, the headers that they include, and each place where
 * a missing header may appear. It runs the compiler only for sources that changed since their build.
 */
export async function inputsOf(options: BuildOptions): Promise<string[]> {
  const recipe = recipeFor(options);
  const cache = await ObjectCache.open(recipe);
  const lists: string[][] = [];
  await eachInParallel(recipe.sources, async (source, index) => {
    lists[index] = (await cache.find(source))?.inputs ?? (await includedBy(recipe, source));
  });
  const included = lists.flat();
  const present = [...recipe.sources, ...included.filter(existsSync)];
  const folders = searchFolders(recipe, present);
  const awaited = included
    .filter((header) => !existsSync(header))
    .flatMap((header) => folders.map((folder) => resolve(folder, header)));
  return [...new Set([...present.map((file) => resolve(file)), ...awaited])];
}
