import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type CompilerResult, runCompiler, showResult } from './compiler.js';
import { coreObjects } from './core-objects.js';
import { includeDirectory } from './core-sources.js';
import { flags } from './flags.js';
import { withProgress } from './progress.js';
import { withScratchFolder } from './scratch-folder.js';
import type { Toolchain } from './toolchain.js';

const WASM_PAGE = 65536;

/** How a user's C is compiled. */
export function sourceFlags(extraFlags: string[]): string[] {
  const own = [...flags.module, ...flags.everywhere, ...flags.wasmCompile];
  return [...own, ...extraFlags, `-I${includeDirectory}`];
}

/** Compiles C sources and links them with the core. */
export async function compileModule(
  toolchain: Toolchain,
  sources: string[],
  extraFlags: string[] = [],
): Promise<Uint8Array<ArrayBuffer>> {
  const core = await coreObjects(toolchain);
  return withScratchFolder(async (scratch) => {
    const objects = sources.map((_, index) => join(scratch, `${index}.o`));
    for (const [index, source] of sources.entries()) {
      const args = [...sourceFlags(extraFlags), '-c', source, '-o', objects[index]];
      const describe = () => `Compiling ${source}, ${index + 1} of ${sources.length}`;
      showResult(toolchain, await withProgress(describe, runCompiler(toolchain, args)));
    }
    const wasm = join(scratch, 'module.wasm');
    const linking = link(toolchain, [...objects, ...core], wasm);
    showResult(toolchain, await withProgress(() => 'Optimising and linking', linking));
    return readFile(wasm);
  });
}

async function link(
  toolchain: Toolchain,
  objects: string[],
  wasm: string,
): Promise<CompilerResult> {
  const args = [...objects, ...flags.wasmLink, ...toolchain.link, '-o', wasm];
  const result = await runCompiler(toolchain, args);
  // Emscripten must be told how large the statics are, and only a failed link reveals it.
  const needed = /initial memory too small, (\d+) bytes needed/.exec(result.diagnostics)?.[1];
  if (!needed) return result;
  const bytes = Math.ceil(Number(needed) / WASM_PAGE) * WASM_PAGE;
  return runCompiler(toolchain, [...args, `-sINITIAL_MEMORY=${bytes}`]);
}
