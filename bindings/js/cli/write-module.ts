import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { asCliError } from './cli-error.js';
import type { ModuleText } from './wrap-module.js';

/** Writes NAME.js, NAME.d.ts and NAME.wasm. */
export async function writeModule(
  { wasm, js, dts }: ModuleText & { wasm: Uint8Array },
  name: string,
  directory: string,
): Promise<void> {
  await asCliError(async () => {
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
