// Writes bindings/js/runtime/prebuilt.ts: the core, compiled for users who have no C compiler.
// Also writes the TypeScript that follows from the C: its exports, and the records of saved files.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { apiPath, generateApi } from './generate-api.js';
import { generateShapes, shapesPath } from './generate-shapes.js';
import { installPackages, installTools } from './install.js';
import { root, runNode, tsc } from './processes.js';

installPackages(['.']);
installTools(['wasi']);

writeFileSync(apiPath, generateApi());
writeFileSync(shapesPath, generateShapes());

// dist/ is compiled from the file written here, so this uses a copy of the CLI's compile step.
runNode(tsc, [
  ...['--ignoreConfig', '--noCheck', '--module', 'nodenext', '--outDir', 'build'],
  ...['--rootDir', 'bindings/js', 'bindings/js/cli/compile.ts', 'bindings/js/runtime/byte-text.ts'],
]);
const { reportErrors } = await import('../build/cli/cli-error.js');
const { compileModule } = await import('../build/cli/compile.js');
const { coreHash } = await import('../build/cli/core-sources.js');
const { textOf } = await import('../build/runtime/byte-text.js');
const { recipeFor } = await import('../build/cli/recipe.js');

await reportErrors(async () => {
  const hash = coreHash();
  const sources = [join(root, 'src/empty_module.c')];
  const { wasm, warnings } = await compileModule(recipeFor({ sources }));
  process.stderr.write(warnings);
  const errors = readFileSync(join(root, 'src/include/tickwire/error.h'), 'utf8');
  const codes = [...errors.matchAll(/^\s*X\((\w+),/gm)].map(([, code]) => `\n  | '${code}'`);
  writeFileSync(
    join(root, 'bindings/js/runtime/prebuilt.ts'),
    `// Generated from src/ by \`npm run build:core\`. Do not edit.

export type ErrorCode =${codes.join('')};

/** Of the sources and flags that this was built from. */
export const sourceHash: string = '${hash}';

export const wasmText: string =
  '${textOf(wasm)}';
`,
  );
  console.log(`Built the core: ${wasm.length} bytes of wasm.`);
});
