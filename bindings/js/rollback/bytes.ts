import type { FileBytes } from '../runtime/state.js';

/** A growing row of bytes. A `Cursor` reads what it writes. */
export class ByteWriter {
  length = 0;
  private room = new Uint8Array(64);

  /** A view, which later writes may change. */
  view(start = 0, end = this.length): Uint8Array {
    return this.room.subarray(start, end);
  }

  copy(): FileBytes {
    return this.room.slice(0, this.length);
  }

  /** A little-endian number of `size` bytes that has been written. */
  read(at: number, size: number): number {
    let number = 0;
    while (size-- > 0) number = number * 256 + this.room[at + size];
    return number;
  }

  byte(byte: number): this {
    this.reserve(1);
    this.room[this.length++] = byte;
    return this;
  }

  u16(number: number): this {
    return this.byte(number).byte(number >>> 8);
  }

  u32(number: number): this {
    return this.u16(number).u16(number >>> 16);
  }

  /** LEB128. */
  number(number: number): this {
    for (; number > 127; number = Math.floor(number / 128)) this.byte(number | 128);
    return this.byte(number);
  }

  raw(bytes: Uint8Array): this {
    this.reserve(bytes.length);
    this.room.set(bytes, this.length);
    this.length += bytes.length;
    return this;
  }

  /** A count, and then the bytes. */
  block(bytes: Uint8Array): this {
    return this.number(bytes.length).raw(bytes);
  }

  private reserve(size: number): void {
    if (this.length + size <= this.room.length) return;
    const old = this.view();
    this.room = new Uint8Array(Math.ceil((this.length + size) * 1.5));
    this.room.set(old);
  }
}

export function areEqual(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
