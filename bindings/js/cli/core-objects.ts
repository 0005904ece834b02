import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { asCliError } from './cli-error.js';
import { runCompiler, showResult } from './compiler.js';
import { coreHash, coreSources, packageRoot } from './core-sources.js';
import { eachInParallel } from './each-in-parallel.js';
import { flags } from './flags.js';
import { withProgress } from './progress.js';
import type { Toolchain } from './toolchain.js';

function cacheDirectory({ command, version }: Toolchain): string {
  const key = createHash('sha256').update(`${command}\0${version}\0${coreHash()}`).digest('hex');
  const caches = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
  return resolve(caches, 'tickwire', key.slice(0, 24));
}

async function compile(toolchain: Toolchain, source: string, object: string): Promise<void> {
  // Another build may be filling the same cache, so an object appears whole or not at all.
  const draft = `${object}.${randomUUID()}.o`;
  const args = [...flags.core, ...flags.everywhere, ...flags.wasmCompile, '-Isrc/include', '-Isrc'];
  args.push(...(flags.wasmHotSources.includes(source) ? flags.wasmHot : flags.wasmCold));
  const result = await runCompiler(toolchain, [...args, '-c', source, '-o', draft], packageRoot);
  showResult(toolchain, result);
  await rename(draft, object);
}

/** The core's object files, compiled once for each compiler and version of the sources. */
export async function coreObjects(toolchain: Toolchain): Promise<string[]> {
  const directory = cacheDirectory(toolchain);
  await asCliError(() => mkdir(directory, { recursive: true }));
  const objectOf = (source: string) => join(directory, `${source.replaceAll('/', '-')}.o`);
  const sources = coreSources();
  const queue = sources.filter((source) => !existsSync(objectOf(source)));
  if (queue.length > 0) console.log('Compiling the core. Later builds will reuse it.');
  let done = sources.length - queue.length;
  const compiling = eachInParallel(queue, async (source) => {
    await compile(toolchain, source, objectOf(source));
    done++;
  });
  await withProgress(
    () => `Compiling the core, ${done} of ${sources.length} files done`,
    compiling,
  );
  return sources.map(objectOf);
}
