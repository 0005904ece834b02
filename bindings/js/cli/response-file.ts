import { writeFile } from 'node:fs/promises';

/**
 * Writes arguments to a file, and returns the one argument that stands for them. Use it for any list
 * that grows with the project: on Windows emcc may be a batch file, limited to 8,191 characters.
 */
export async function responseFile(path: string, args: string[]): Promise<string> {
  // On every system, clang and emcc both read a backslash as an escape, and quotes as grouping.
  await writeFile(path, args.map((arg) => `"${arg.replace(/["\\]/g, '\\$&')}"\n`).join(''));
  return `@${path}`;
}
