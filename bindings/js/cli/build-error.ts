import { stripVTControlCharacters } from 'node:util';
import type { SourceLocation } from '../runtime/error.js';
import { CliError } from './cli-error.js';

function firstErrorIn(diagnostics: string): SourceLocation | undefined {
  const plain = stripVTControlCharacters(diagnostics);
  const match = /^(\S.*?):(\d+):(\d+): (?:fatal )?error: /m.exec(plain);
  return match ? { file: match[1], line: Number(match[2]), column: Number(match[3]) } : undefined;
}

/** C that does not compile, link or set up a world. */
export class BuildError extends CliError {
  override readonly name = 'BuildError';

  constructor(
    message: string,
    /** What the compiler or linker printed. Empty if the build failed after them. */
    readonly diagnostics = '',
    /** Of the first error, if it has a place. The file is named as the compiler names it. */
    readonly location = firstErrorIn(diagnostics),
    options?: ErrorOptions,
  ) {
    super(message, options);
  }

  override get report(): string {
    return this.diagnostics + super.report;
  }
}
