// From C to a module, in memory: what `tickwire build` and the Vite plugin share.
import { compileModule } from './compile.js';
import { type ModuleText, wrapModule } from './wrap-module.js';
import { type BuildOptions, recipeFor } from './recipe.js';

export { BuildError } from './build-error.js';
export { inputsOf } from './inputs.js';
export type { BuildOptions };

export interface BuiltModule extends ModuleText {
  wasm: Uint8Array<ArrayBuffer>;
  /** What the compiler printed, also for a source that it did not need to compile again. */
  warnings: string;
}

/** Throws a BuildError for a mistake in the C, and a CliError for one in the set-up. */
export async function buildModule(options: BuildOptions): Promise<BuiltModule> {
  const recipe = recipeFor(options);
  const { wasm, warnings } = await compileModule(recipe);
  return { wasm, warnings, ...wrapModule(wasm, recipe.name, warnings) };
}
