import { readFileSync } from 'node:fs';
import { type Format, formatOf } from '../sim/files/frame.js';
import { checkFile, CliError } from './cli-error.js';
import { printable } from './terminal-text.js';

/** Runs a step that works on a file. Its errors may quote that file. */
export async function withFile<T>(path: string, step: () => T | Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (cause) {
    if (cause instanceof CliError) throw cause;
    const message = cause instanceof Error ? cause.message : String(cause);
    throw new CliError(printable(`${path}: ${message}`), { cause });
  }
}

export function readSavedFile(path: string): Promise<{ bytes: Uint8Array; format: Format }> {
  return withFile(path, () => {
    checkFile(path);
    const bytes = readFileSync(path);
    if (bytes.length === 0) throw new CliError(`${path} is empty.`);
    const format = formatOf(bytes);
    if (!format) throw new CliError(`${path} is not a snapshot, a log or a recording.`);
    return { bytes, format };
  });
}
