// Routing keys, on their way into C and out of it.
import type { Address } from './abi.js';
import { refuse } from './arguments.js';
import { type Heap, readText } from './heap.js';
import type { Key } from './schema.js';
import type { Scratch } from './scratch.js';

export function checkKey(name: string, key: unknown): Key {
  const isKey = typeof key === 'string' ? key.isWellFormed() : Number.isSafeInteger(key);
  if (isKey) return key as Key;
  return refuse(`The key for '${name}'`, 'an entity, an integer or a string', key);
}

/** Calls `use` with a key as C takes it: a span of text, or else a number, which is NaN for none. */
export function withKey<Result>(
  scratch: Scratch,
  key: Key | undefined,
  use: (text: Address, number: number) => Result,
): Result {
  if (typeof key !== 'string') return use(0, key ?? NaN);
  return scratch.during(() => use(scratch.putText(scratch.alloc(8), key), NaN));
}

/** How many words tw_put_key writes. */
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
