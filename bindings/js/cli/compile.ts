import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runCompiler, showResult } from './compiler.js';
import { coreObjects } from './core-objects.js';
import { includeDirectory } from './core-sources.js';
import { flags } from './flags.js';
import type { Toolchain } from './toolchain.js';

const WASM_PAGE = 65536;

/** Compiles C sources and links them with the core. */
export async function compileModule(
  toolchain: Toolchain,
  sources: string[],
  extraFlags: string[] = [],
): Promise<Uint8Array<ArrayBuffer>> {
  const core = await coreObjects(toolchain);
  const scratch = await mkdtemp(join(tmpdir(), 'tickwire-'));
  try {
    const args = [...flags.module, ...flags.everywhere, ...flags.wasmCompile, ...extraFlags];
    args.push(`-I${includeDirectory}`);
    const objects = sources.map((_, index) => join(scratch, `${index}.o`));
    for (const [index, source] of sources.entries()) {
      const result = await runCompiler(toolchain, [...args, '-c', source, '-o', objects[index]]);
      showResult(toolchain, result);
    }
    const wasm = join(scratch, 'module.wasm');
    await link(toolchain, [...objects, ...core], wasm);
    return await readFile(wasm);
  } finally {
    await rm(scratch, { recursive: true });
  }
}

async function link(toolchain: Toolchain, objects: string[], wasm: string): Promise<void> {
  const args = [...objects, ...flags.wasmLink, ...toolchain.link, '-o', wasm];
  let result = await runCompiler(toolchain, args);
  // Emscripten must be told how large the statics are, and only a failed link reveals it.
  const needed = /initial memory too small, (\d+) bytes needed/.exec(result.diagnostics)?.[1];
  if (needed) {
    const bytes = Math.ceil(Number(needed) / WASM_PAGE) * WASM_PAGE;
    result = await runCompiler(toolchain, [...args, `-sINITIAL_MEMORY=${bytes}`]);
  }
  showResult(toolchain, result);
}
