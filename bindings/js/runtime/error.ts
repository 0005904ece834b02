import type { ErrorCode } from './prebuilt.js';

/** A place in a C source. Lines and columns count from 1. */
export interface SourceLocation {
  /** The source's path, as the build has it. */
  file: string;
  /** The line, from 1. */
  line: number;
  /** The column, from 1. */
  column: number;
}

/** Every failure of a call. The `code` is stable; the message names the cause and what to do. */
export class TickwireError extends Error {
  /** Tells it from other errors where `instanceof` cannot. */
  override readonly name = 'TickwireError';
  /** Where the C stopped, if the code is TRAPPED and the module is a debug build. */
  declare readonly location?: SourceLocation;

  /** Makes an error. `options` may give its `cause`. */
  constructor(
    /** What kind of failure it is. Test this, and not the message. */
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function fail(code: ErrorCode, message: string): never {
  throw new TickwireError(code, message);
}

/** Fails because of another error, whose message follows this one's. */
export function failWith(code: ErrorCode, message: string, cause: unknown): never {
  const detail = cause instanceof Error ? cause.message : show(cause);
  throw new TickwireError(code, `${message}: ${detail}`, { cause });
}

/** A value as a message shows it. This runs none of the value's own code. */
export function show(value: unknown): string {
  if (typeof value === 'string') {
    return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  }
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return `an array of length ${value.length}`;
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}
