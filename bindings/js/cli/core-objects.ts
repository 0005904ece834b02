import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { cacheFolder, markUsed, trim } from './cache-folder.js';
import { compilerFailure, runCompiler } from './compiler.js';
import { coreHash, coreSources, packageRoot } from './core-sources.js';
import { eachInParallel } from './each-in-parallel.js';
import { flags } from './flags.js';
import { withProgress } from './progress.js';
import type { Toolchain } from './toolchain.js';

/** How many cores the cache keeps. Each compiler, kind of build and version of Tickwire has one. */
const MAX_CORES = 16;

function flagsFor(source: string, debug: boolean): string[] {
  const common = [...flags.core, ...flags.everywhere, ...flags.wasmCompile];
  const level = flags.wasmHotSources.includes(source) ? flags.wasmHot : flags.wasmCold;
  const own = debug ? flags.debugCompile : [...flags.releaseCompile, ...level];
  return [...common, ...own, '-Isrc/include', '-Isrc'];
}

async function compile(toolchain: Toolchain, args: string[], object: string): Promise<void> {
  // Another build may be filling the same cache, so an object appears whole or not at all.
  const draft = `${object}.${randomUUID()}.o`;
  const { ok, diagnostics } = await runCompiler(toolchain, [...args, '-o', draft], packageRoot);
  if (!ok) throw compilerFailure(toolchain, "Tickwire's core did not compile.", diagnostics);
  process.stderr.write(diagnostics);
  await rename(draft, object);
}

/** The core's object files, compiled once for each compiler and version of the sources. */
export async function coreObjects(toolchain: Toolchain, debug: boolean): Promise<string[]> {
  const identity = [toolchain.command, toolchain.version, debug, coreHash()].join('\0');
  const key = createHash('sha256').update(identity).digest('hex').slice(0, 24);
  const directory = await cacheFolder('cores', key);
  await markUsed(directory);
  const objectOf = (source: string) => join(directory, `${source.replaceAll('/', '-')}.o`);
  const sources = coreSources(debug);
  const queue = sources.filter((source) => !existsSync(objectOf(source)));
  if (queue.length > 0) {
    console.log('Compiling the core. Later builds will reuse it.');
    await trim(dirname(directory), MAX_CORES);
  }
  let done = sources.length - queue.length;
  const compiling = eachInParallel(queue, async (source) => {
    await compile(toolchain, [...flagsFor(source, debug), '-c', source], objectOf(source));
    done++;
  });
  await withProgress(
    () => `Compiling the core, ${done} of ${sources.length} files done`,
    compiling,
  );
  return sources.map(objectOf);
}
