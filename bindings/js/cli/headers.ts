// Which headers a source includes, as the compiler lists them, and where it looks for them.
import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import type { Recipe } from './recipe.js';

/** Asks for a list of the files read. It leaves out system headers, unless some are the user's. */
export function listingFlags(
  { compile }: Recipe,
  rule: string,
  mode: 'compile' | 'only',
): string[] {
  const scope = compile.some((flag) => /^-i(system|dirafter)/.test(flag)) ? '-M' : '-MM';
  return [...(mode === 'only' ? [scope, '-MG'] : [`${scope}D`]), '-MT', 'module', '-MF', rule];
}

/** The prerequisites of the first rule in a file for make. */
export async function readListing(rule: string): Promise<string[]> {
  const text = await readFile(rule, 'utf8');
  const [first] = text.replace(/\\\r?\n/g, ' ').split('\n');
  const words = first.match(/(?:\\ |\S)+/g) ?? [];
  return words.slice(1).map((word) => word.replace(/\\([ #])|\$(\$)/g, '$1$2'));
}

/** The folders in which an #include in one of these files may find its header. */
export function searchFolders({ compile }: Recipe, files: readonly string[]): string[] {
  const named = compile.flatMap((flag, index) => {
    const folder = /^-(?:I|iquote|isystem|idirafter)(.*)/s.exec(flag)?.[1];
    return folder === undefined ? [] : [folder || compile[index + 1]];
  });
  return [...new Set([...files.map(dirname), ...named].map((folder) => resolve(folder)))];
}
