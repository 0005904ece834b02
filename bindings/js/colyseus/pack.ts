// Several arrays of bytes as one: each follows its length, a little-endian u32.

export function pack(parts: readonly Uint8Array[]): Uint8Array {
  const packed = new Uint8Array(parts.reduce((size, part) => size + 4 + part.length, 0));
  const view = new DataView(packed.buffer);
  let at = 0;
  for (const part of parts) {
    view.setUint32(at, part.length, true);
    packed.set(part, at + 4);
    at += 4 + part.length;
  }
  return packed;
}

/** Gives copies, so that keeping one part does not keep the rest. */
export function unpack(packed: Uint8Array): Uint8Array[] {
  const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
  const parts = [];
  for (let at = 0; at < packed.length;) {
    const end = at + 4 + view.getUint32(at, true);
    parts.push(new Uint8Array(packed.subarray(at + 4, end)));
    at = end;
  }
  return parts;
}
