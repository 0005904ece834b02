// Reads what src/wasm/debug_exports.c writes.
import type { Address } from '../runtime/abi.js';
import { type Heap, readName, readText } from '../runtime/heap.js';
import type { Key } from '../runtime/schema.js';

/** How many words a key takes. */
export const KEY_WORDS = 5;

export function keyFrom(
  heap: Heap,
  [kind, text, length, low, high]: Iterable<number>,
): Key | undefined {
  return kind === 0
    ? undefined
    : kind === 1
      ? (high | 0) * 2 ** 32 + low
      : readText(heap, text, length);
}

export const nameAt = (heap: Heap, at: Address) => (at ? readName(heap, at) : undefined);
