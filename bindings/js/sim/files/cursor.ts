import { MAX_U32 } from '../../runtime/arguments.js';
import { fail } from '../../runtime/error.js';
import { decodeText } from '../../runtime/heap.js';

/** Reads a part of a file, which may hold anything. */
export class Cursor {
  readonly view: DataView;
  private at = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly format: string,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get left(): number {
    return this.bytes.length - this.at;
  }

  expect(condition: unknown, fault: string): asserts condition {
    if (!condition) fail('CORRUPT_FILE', `The ${this.format} is malformed: ${fault}.`);
  }

  /** Steps over some bytes, and returns where they begin. */
  take(size: number): number {
    this.expect(size <= this.left, 'it ends too soon');
    return (this.at += size) - size;
  }

  u32(): number {
    return this.view.getUint32(this.take(4), true);
  }

  u64(): bigint {
    return this.view.getBigUint64(this.take(8), true);
  }

  /** A u64, in the form that `world.hash()` has. */
  hex(): string {
    return this.u64().toString(16).padStart(16, '0');
  }

  /** LEB128. */
  number(max = MAX_U32): number {
    let number = 0;
    let more = true;
    for (let scale = 1; more && scale < 2 ** 63; scale *= 128) {
      const byte = this.bytes[this.take(1)];
      number += (byte & 127) * scale;
      more = byte > 127;
    }
    this.expect(!more && number <= max, 'a number is out of range');
    return number;
  }

  flag(): boolean {
    return this.number(1) === 1;
  }

  /** A count of things that each take at least `size` bytes of what is left. */
  count(size: number): number {
    const count = this.number();
    this.expect(count * size <= this.left, 'it claims more than it holds');
    return count;
  }

  /** A count, and then that many things. */
  list<Item>(size: number, read: () => Item): Item[] {
    return repeat(this.count(size), read);
  }

  /** The next bytes; by default, as many as a count before them says. */
  block(size = this.count(1)): Uint8Array {
    return this.bytes.subarray(this.take(size), this.at);
  }

  text(): string {
    return decodeText(this.block());
  }
}

/** The array grows only as items are read, so a count that lies takes no memory. */
export function repeat<Item>(count: number, read: () => Item): Item[] {
  const items = [];
  while (items.length < count) items.push(read());
  return items;
}
