import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

export const packageRoot = fileURLToPath(new URL('../..', import.meta.url));
export const includeDirectory = join(packageRoot, 'src/include');

function coreFiles(): string[] {
  return readdirSync(join(packageRoot, 'src'), { recursive: true, encoding: 'utf8' })
    .map((file) => `src/${file.replaceAll(sep, '/')}`)
    .filter((file) => /\.[ch]$/.test(file))
    .sort();
}

/** The C files linked into a module, relative to the package. */
export function coreSources(debug: boolean): string[] {
  const isChecks = (file: string) => file.startsWith('src/wasm/debug/');
  return coreFiles().filter(
    (file) => /^src\/[^/]+\/[^/]+\.c$/.test(file) || (debug && isChecks(file)),
  );
}

/** Changes whenever a source, header or compiler flag of the core does. */
export function coreHash(): string {
  const hash = createHash('sha256');
  for (const file of [...coreFiles(), 'cmake/flags.json']) {
    hash.update(`${file}\0`).update(readFileSync(join(packageRoot, file)));
  }
  return hash.digest('hex');
}
