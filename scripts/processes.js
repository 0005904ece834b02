import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Runs a program in the checkout, showing its output, and ends this script if it fails. */
export function run(command, args, options) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options });
  if (status !== 0) fail(`${command} failed${error ? `: ${error.message}` : '.'}`);
}

/** The path of the first of these programs that is on PATH. */
export function findProgram(...names) {
  const directories = process.env.PATH.split(delimiter);
  return names.flatMap((name) => directories.map((path) => join(path, name))).find(existsSync);
}
