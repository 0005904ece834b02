import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { sourceFlags } from './compile.js';
import { runCompiler } from './compiler.js';
import { eachInParallel } from './each-in-parallel.js';
import { withScratchFolder } from './scratch-folder.js';
import type { Toolchain } from './toolchain.js';

/** The prerequisites in a rule for make. */
function parseRule(rule: string): string[] {
  const words = rule.replace(/\\\r?\n/g, ' ').match(/(?:\\ |\S)+/g) ?? [];
  return words.slice(1).map((word) => word.replace(/\\([ #])|\$(\$)/g, '$1$2'));
}

/** Asks the preprocessor, which answers even for C that does not compile. */
function includedBy(toolchain: Toolchain, source: string, extraFlags: string[]): Promise<string[]> {
  return withScratchFolder(async (scratch) => {
    const rule = join(scratch, 'rule.d');
    const listing = ['-MM', '-MG', '-MT', 'module', '-MF', rule];
    await runCompiler(toolchain, [await sourceFlags(scratch, extraFlags), ...listing, source]);
    return existsSync(rule) ? parseRule(await readFile(rule, 'utf8')) : [];
  });
}

/** The sources, the headers that they include, and each place where a missing header may appear. */
export async function findInputs(
  toolchain: Toolchain,
  sources: string[],
  extraFlags: string[],
): Promise<string[]> {
  const lists: string[][] = [];
  await eachInParallel(sources, async (source, index) => {
    lists[index] = await includedBy(toolchain, source, extraFlags);
  });
  const included = lists.flat();
  const present = [...sources, ...included.filter(existsSync)];
  const folders = [
    ...present.map(dirname),
    ...extraFlags.filter((flag) => flag.startsWith('-I')).map((flag) => flag.slice(2)),
  ];
  const awaited = included
    .filter((header) => !existsSync(header))
    .flatMap((header) => folders.map((folder) => resolve(folder, header)));
  return [...new Set([...present.map((file) => resolve(file)), ...awaited])];
}
