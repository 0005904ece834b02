// What the two sides say to each other. A message is `{ tickwire: [...] }`, so a Worker can carry
// others too.
import type { Catalog } from '../runtime/catalog.js';
import type { ErrorContext } from '../runtime/boundary.js';
import { TickwireError } from '../runtime/error.js';
import type { ErrorCode } from '../runtime/prebuilt.js';
import type { Key } from '../runtime/schema.js';

export interface Time {
  paused: boolean;
  timeScale: number;
}

export interface Interest {
  name: string;
  key?: Key;
  once?: boolean;
  latest?: boolean;
}

export type Sending = 'emit' | 'emitImmediate' | 'emitChanged' | 'post';

/** From the page. */
export type Order =
  | ['hello' | 'start' | 'tick' | 'close']
  | ['send', method: Sending, name: string, payload: unknown, options: unknown]
  | ['listen' | 'follow', id: number, Interest]
  | ['drop', id: number]
  | ['time', Partial<Time>];

/** Cloning an error would lose its code. */
export interface Failure {
  code: ErrorCode;
  message: string;
  stack?: string;
}

/** From the Worker. `orders` counts the page's changes of time that it has seen. */
export type News =
  | ['ready', Catalog, Time]
  | ['catalog', Catalog]
  | ['heard' | 'latest', id: number, payload: unknown]
  | ['dropped', id: number]
  | ['time', Time, orders: number]
  | ['error' | 'ended', Failure, ErrorContext];

export const unwrap = <Item>({ data }: MessageEvent): Item[] =>
  (data as { tickwire?: Item[] } | null)?.tickwire ?? [];

export function packError(error: unknown): Failure {
  const code = error instanceof TickwireError ? error.code : 'CALLBACK_FAILED';
  return error instanceof Error
    ? { code, message: error.message, stack: error.stack }
    : { code, message: String(error) };
}

export function unpackError({ code, message, stack }: Failure): TickwireError {
  return Object.assign(new TickwireError(code, message), stack && { stack });
}

/** Copied at once, so that neither a later change nor one bad value can spoil a whole message. */
export function copy<Value>(name: string, value: Value): Value {
  try {
    return structuredClone(value);
  } catch (cause) {
    const message = `The payload of '${name}' cannot be copied between threads. (${String(cause)})`;
    throw new TickwireError('INVALID_VALUE', message, { cause });
  }
}
