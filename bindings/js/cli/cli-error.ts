import { statSync } from 'node:fs';

/** A failure that the user can mend. It is printed without a stack. */
export class CliError extends Error {
  /** What a terminal shows. */
  get report(): string {
    return `tickwire: ${this.message}`;
  }
}

/** Runs a command, turning a CliError into a message and a failing exit code. */
export async function reportErrors(command: () => Promise<void>): Promise<void> {
  try {
    await command();
  } catch (error) {
    if (!(error instanceof CliError)) throw error;
    console.error(error.report);
    process.exitCode = 1;
  }
}

/** Runs a step whose errors already tell the user what is wrong. */
export async function asCliError<T>(step: () => T | Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (cause) {
    throw new CliError((cause as Error).message, { cause });
  }
}

export function checkFile(path: string): void {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) {
    throw new CliError(`cannot find the file ${path}.`);
  }
}
