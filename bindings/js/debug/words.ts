// Reads what src/wasm/debug_exports.c writes.
import type { Address } from '../runtime/abi.js';
import { type Heap, readName, readText } from '../runtime/heap.js';
import type { Key } from '../runtime/schema.js';

/** How many words a key takes. */
export const KEY_WORDS = 5;

const [NO_KEY, NUMBER_KEY] = [0, 1];

export function keyAt(heap: Heap, at: Address): Key | undefined {
  const { u32, i32 } = heap;
  const word = at >>> 2;
  if (u32[word] === NO_KEY) return undefined;
  return u32[word] === NUMBER_KEY
    ? i32[word + 4] * 2 ** 32 + u32[word + 3]
    : readText(heap, u32[word + 1], u32[word + 2]);
}

export const nameAt = (heap: Heap, at: Address) => (at ? readName(heap, at) : undefined);
