import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type CompilerResult, runCompiler, showResult } from './compiler.js';
import { coreObjects } from './core-objects.js';
import { includeDirectory } from './core-sources.js';
import { flags } from './flags.js';
import { withProgress } from './progress.js';
import { responseFile } from './response-file.js';
import { withScratchFolder } from './scratch-folder.js';
import type { Toolchain } from './toolchain.js';

const WASM_PAGE = 65536;

/** How a user's C is compiled, as one argument that lasts as long as the scratch folder. */
export function sourceFlags(scratch: string, extraFlags: string[]): Promise<string> {
  const own = [...flags.module, ...flags.everywhere, ...flags.wasmCompile];
  return responseFile(join(scratch, 'flags.rsp'), [...own, ...extraFlags, `-I${includeDirectory}`]);
}

/** Compiles C sources and links them with the core. */
export async function compileModule(
  toolchain: Toolchain,
  sources: string[],
  extraFlags: string[] = [],
): Promise<Uint8Array<ArrayBuffer>> {
  const core = await coreObjects(toolchain);
  return withScratchFolder(async (scratch) => {
    const compileFlags = await sourceFlags(scratch, extraFlags);
    const objects = sources.map((_, index) => join(scratch, `${index}.o`));
    for (const [index, source] of sources.entries()) {
      const args = [compileFlags, '-c', source, '-o', objects[index]];
      const describe = () => `Compiling ${source}, ${index + 1} of ${sources.length}`;
      showResult(toolchain, await withProgress(describe, runCompiler(toolchain, args)));
    }
    const wasm = join(scratch, 'module.wasm');
    const inputs = await responseFile(join(scratch, 'objects.rsp'), [...objects, ...core]);
    const linking = link(toolchain, inputs, wasm);
    showResult(toolchain, await withProgress(() => 'Optimising and linking', linking));
    return readFile(wasm);
  });
}

async function link(toolchain: Toolchain, inputs: string, wasm: string): Promise<CompilerResult> {
  const args = [inputs, ...flags.wasmLink, ...toolchain.link, '-o', wasm];
  const result = await runCompiler(toolchain, args);
  // Emscripten must be told how large the statics are, and only a failed link reveals it.
  const needed = /initial memory too small, (\d+) bytes needed/.exec(result.diagnostics)?.[1];
  if (!needed) return result;
  const bytes = Math.ceil(Number(needed) / WASM_PAGE) * WASM_PAGE;
  return runCompiler(toolchain, [...args, `-sINITIAL_MEMORY=${bytes}`]);
}
