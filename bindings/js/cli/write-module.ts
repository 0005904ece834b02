import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { checkImports } from './check-imports.js';
import { asCliError } from './cli-error.js';
import { generateModule } from './generate.js';
import { importFrom } from './runtime-url.js';

/** Checks a linked module, then writes NAME.js, NAME.d.ts and NAME.wasm. */
export async function writeModule(
  wasm: Uint8Array<ArrayBuffer>,
  name: string,
  directory: string,
  runtimeUrl?: string,
): Promise<void> {
  checkImports(wasm, name);
  await asCliError(async () => {
    const { js: byName, dts } = generateModule(wasm);
    const js = runtimeUrl ? importFrom(runtimeUrl, byName) : byName;
    await mkdir(directory, { recursive: true });
    for (const [extension, content] of Object.entries({ wasm, 'd.ts': dts, js })) {
      // A dev server may be watching, and must never read half a file.
      const file = join(directory, `${name}.${extension}`);
      const draft = `${file}.${process.pid}.tmp`;
      await writeFile(draft, content);
      await rename(draft, file);
    }
  });
}
