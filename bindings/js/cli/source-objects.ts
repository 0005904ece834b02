import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { compilerFailure, runCompiler } from './compiler.js';
import { eachInParallel } from './each-in-parallel.js';
import { listingFlags, readListing } from './headers.js';
import { ObjectCache } from './object-cache.js';
import { withProgress } from './progress.js';
import type { Recipe } from './recipe.js';
import { responseFile } from './response-file.js';

export interface SourceObject {
  path: string;
  inputs: string[];
  warnings: string;
}

/** Puts an object for each of the user's sources in `scratch`, from the cache or the compiler. */
export async function sourceObjects(recipe: Recipe, scratch: string): Promise<SourceObject[]> {
  const { sources, toolchain } = recipe;
  const cache = await ObjectCache.open(recipe);
  const compileFlags = await responseFile(join(scratch, 'flags.rsp'), recipe.compile);

  async function objectOf(source: string, path: string): Promise<SourceObject> {
    const cached = await cache.find(source);
    if (cached) {
      await writeFile(path, cached.object);
      return { path, inputs: cached.inputs, warnings: cached.warnings };
    }
    const rule = `${path}.d`;
    const args = [compileFlags, ...listingFlags(recipe, rule, 'compile'), '-c', source, '-o', path];
    const { ok, diagnostics: warnings } = await runCompiler(toolchain, args);
    if (!ok) throw compilerFailure(toolchain, `${source} did not compile.`, warnings);
    const [object, inputs] = await Promise.all([readFile(path), readListing(rule)]).catch(() => {
      const message = `the compiler made no object of ${source}. Remove the flag that stops it.`;
      throw compilerFailure(toolchain, message, warnings);
    });
    await cache.keep(source, { object, inputs, warnings });
    return { path, inputs, warnings };
  }

  const objects: SourceObject[] = [];
  let latest = 0;
  const compiling = eachInParallel(sources, async (source, index) => {
    latest = index;
    objects[index] = await objectOf(source, join(scratch, `${index}.o`));
  });
  const describe = () => `Compiling ${sources[latest]}, ${latest + 1} of ${sources.length}`;
  await withProgress(describe, compiling).finally(() => cache.trim());
  return objects;
}
