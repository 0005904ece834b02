import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { compilerFailure, type CompilerResult, runCompiler } from './compiler.js';
import { coreObjects } from './core-objects.js';
import { withLineSections } from './line-sections.js';
import { withProgress } from './progress.js';
import type { Recipe } from './recipe.js';
import { responseFile } from './response-file.js';
import { withScratchFolder } from './scratch-folder.js';
import { sourceObjects } from './source-objects.js';

const WASM_PAGE = 65536;

/** Compiles C sources and links them with the core. */
export async function compileModule(
  recipe: Recipe,
): Promise<{ wasm: Uint8Array<ArrayBuffer>; warnings: string }> {
  const { name, toolchain, debug } = recipe;
  const core = await coreObjects(toolchain, debug);
  return withScratchFolder(async (scratch) => {
    const own = await sourceObjects(recipe, scratch);
    const objects = [...own.map(({ path }) => path), ...core];
    const output = join(scratch, 'module.wasm');
    const linking = link(recipe, await responseFile(join(scratch, 'objects.rsp'), objects), output);
    const stage = debug ? 'Linking' : 'Optimising and linking';
    const { ok, diagnostics } = await withProgress(() => stage, linking);
    const warnings = own.map((each) => each.warnings).join('') + diagnostics;
    if (!ok) throw compilerFailure(toolchain, `${name} did not link.`, warnings);
    const wasm = await readFile(output);
    const inputs = own.flatMap((each) => each.inputs);
    return { wasm: debug ? withLineSections(wasm, inputs) : wasm, warnings };
  });
}

async function link(recipe: Recipe, inputs: string, output: string): Promise<CompilerResult> {
  const args = [inputs, ...recipe.link, '-o', output];
  const result = await runCompiler(recipe.toolchain, args);
  // Emscripten must be told how large the statics are, and only a failed link reveals it.
  const needed = /initial memory too small, (\d+) bytes needed/.exec(result.diagnostics)?.[1];
  if (!needed) return result;
  const bytes = Math.ceil(Number(needed) / WASM_PAGE) * WASM_PAGE;
  return runCompiler(recipe.toolchain, [...args, `-sINITIAL_MEMORY=${bytes}`]);
}
