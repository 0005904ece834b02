// The parts of WebAssembly's binary format that debug information needs.

export class ByteReader {
  at = 0;

  constructor(readonly bytes: Buffer) {}

  get isDone(): boolean {
    return this.at >= this.bytes.length;
  }

  take(length: number): Buffer {
    return this.bytes.subarray(this.at, (this.at += length));
  }

  /** A little-endian integer of that many bytes. */
  fixed(size: number): number {
    return this.bytes.readUIntLE((this.at += size) - size, size);
  }

  leb128(signed = false): number {
    for (let value = 0, scale = 1; ;) {
      const byte = this.fixed(1);
      value += (byte & 0x7f) * scale;
      scale *= 0x80;
      if (byte < 0x80) return signed && byte & 0x40 ? value - scale : value;
    }
  }

  /** Text that ends at a NUL. */
  text(): string {
    const end = this.bytes.indexOf(0, this.at);
    return this.take(end + 1 - this.at)
      .toString()
      .slice(0, -1);
  }
}

export interface Section {
  /** Where its content starts in the module. */
  start: number;
  content: Buffer;
}

const PREAMBLE_SIZE = 8;
const CUSTOM = 0;

/** A module's sections: custom ones by name, and the others by number. */
export function sectionsOf(wasm: Buffer): Map<string | number, Section> {
  const sections = new Map<string | number, Section>();
  const reader = new ByteReader(wasm);
  reader.take(PREAMBLE_SIZE);
  while (!reader.isDone) {
    const id = reader.fixed(1);
    const size = reader.leb128();
    const end = reader.at + size;
    const key = id === CUSTOM ? reader.take(reader.leb128()).toString() : id;
    sections.set(key, { start: reader.at, content: reader.take(end - reader.at) });
  }
  return sections;
}

const leb128 = (value: number): number[] =>
  value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...leb128(value >>> 7)];

const sized = (bytes: Uint8Array) => Buffer.concat([Buffer.from(leb128(bytes.length)), bytes]);

/** Bytes that may be appended to a module. */
export function customSection(name: string, content: Uint8Array): Buffer {
  return Buffer.concat([
    Buffer.of(CUSTOM),
    sized(Buffer.concat([sized(Buffer.from(name)), content])),
  ]);
}
