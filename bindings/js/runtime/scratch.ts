import type { Address, Api } from './abi.js';
import { refuse } from './arguments.js';
import { type Heap, SHORT_TEXT } from './heap.js';

const SIZE = 65536;
let encoder: TextEncoder | undefined;

/**
 * A stack in the world's memory, for the arguments of calls in progress. A call notes `top` before
 * it allocates, and passes that to `release` in a `finally`.
 */
export class Scratch {
  /** The bytes in use. It may pass the stack's size, as blocks beyond that count too. */
  top = 0;
  readonly start: Address;
  readonly end: Address;
  private readonly cleanups: { top: number; run(): void }[] = [];

  constructor(private readonly core: { api: Api; heap: Heap; ended: unknown }) {
    this.start = core.api.alloc(SIZE);
    this.end = this.start + SIZE;
  }

  /** The memory is not cleared. */
  alloc(size: number): Address {
    const { top } = this;
    if (top + size > SIZE) return this.allocBlock(size);
    this.top = top + ((size + 7) & ~7);
    return this.start + top;
  }

  zeroed(size: number): Address {
    const at = this.alloc(size);
    const { i32 } = this.core.heap;
    for (let word = at >> 2; word < (at + size + 3) >> 2; word++) i32[word] = 0;
    return at;
  }

  /** Runs `cleanup` when the call in progress releases its arguments. */
  defer(cleanup: () => void): void {
    this.cleanups.push({ top: this.top, run: cleanup });
    this.top += 8;
  }

  release(top: number): void {
    this.top = top;
    const { cleanups } = this;
    while (cleanups.length > 0 && cleanups[cleanups.length - 1].top >= top) cleanups.pop()!.run();
  }

  /** Runs `call`, then releases what it allocated. Hot paths spell this out, to save the closure. */
  during<Result>(call: () => Result): Result {
    const { top } = this;
    try {
      return call();
    } finally {
      this.release(top);
    }
  }

  bytes(bytes: Uint8Array): Address {
    const at = this.alloc(bytes.length);
    this.core.heap.u8.set(bytes, at);
    return at;
  }

  words(words: readonly number[]): Address {
    const at = this.alloc(words.length * 4);
    this.core.heap.u32.set(words, at >> 2);
    return at;
  }

  /** The words that `fill` writes. */
  readWords(count: number, fill: (out: Address) => void): number[] {
    return this.during(() => {
      const out = this.alloc(4 * count);
      fill(out);
      return [...this.core.heap.u32.subarray(out >> 2, (out >> 2) + count)];
    });
  }

  /** Stores an address and a count, which is how C holds a string or a list. */
  putSpan(at: Address, items: Address, count: number): Address {
    const { u32 } = this.core.heap;
    u32[at >> 2] = items;
    u32[(at >> 2) + 1] = count;
    return at;
  }

  putText(at: Address, text: string): Address {
    if (this.putAscii(at, text)) return at;
    const bytes = (encoder ??= new TextEncoder()).encode(text);
    return this.putSpan(at, this.bytes(bytes), bytes.length);
  }

  /** The same, if the text is short and all ASCII. Returns whether it is. */
  putAscii(at: Address, text: string): boolean {
    const { length } = text;
    if (length > SHORT_TEXT) return false;
    const start = this.alloc(length);
    const { u8 } = this.core.heap;
    let bits = 0;
    for (let i = 0; i < length; i++) bits |= u8[start + i] = text.charCodeAt(i);
    this.putSpan(at, start, length);
    return bits < 128;
  }

  /** A name, as a C string. */
  name(name: unknown, what = 'A name'): Address {
    if (typeof name !== 'string' || name.includes('\0') || !name.isWellFormed()) {
      refuse(what, 'a string with no NUL or lone surrogate', name);
    }
    return this.bytes((encoder ??= new TextEncoder()).encode(`${name}\0`));
  }

  private allocBlock(size: number): Address {
    const { core } = this;
    const block = core.api.alloc(size + 3);
    this.defer(() => core.ended || core.api.free(block));
    return block;
  }
}
