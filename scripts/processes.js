// These scripts run before any package is installed, so this file imports none.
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

/** Runs a fixed npm command. On Windows npm is a batch file, which only a shell can start. */
export function runNpm(command, folder = '.') {
  run(`npm ${command}`, [], { cwd: join(root, folder), shell: true });
}

/** Runs a script with this Node. Those in node_modules/.bin are batch files on Windows. */
export function runNode(script, args) {
  run(process.execPath, [script, ...args]);
}

export const tsc = 'node_modules/typescript/bin/tsc';
export const prettier = 'scripts/lint/node_modules/prettier/bin/prettier.cjs';
export const eslint = 'scripts/lint/node_modules/eslint/bin/eslint.js';

/** Splits paths into lists that each fit the 32,767 characters of a command on Windows. */
export function inBatches(paths) {
  const size = 100;
  const length = Math.ceil(paths.length / size);
  return Array.from({ length }, (_, i) => paths.slice(i * size, (i + 1) * size));
}

/** The path of the first of these programs that is on PATH. */
export function findProgram(...names) {
  const directories = process.env.PATH.split(delimiter);
  const extensions = (process.env.PATHEXT ?? '').split(delimiter);
  return names
    .flatMap((name) => directories.map((path) => join(path, name)))
    .flatMap((path) => extensions.map((extension) => path + extension))
    .find(existsSync);
}
