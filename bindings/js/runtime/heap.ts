import type { Address } from './abi.js';

/** The array that holds each type of number. */
export const ARRAYS = {
  i8: Int8Array,
  i16: Int16Array,
  i32: Int32Array,
  u8: Uint8Array,
  u16: Uint16Array,
  u32: Uint32Array,
  f32: Float32Array,
  f64: Float64Array,
};

/** A world's memory, seen as each type of number. Do not keep a view across a call into C. */
export type Heap = { readonly [Name in keyof typeof ARRAYS]: (typeof ARRAYS)[Name]['prototype'] };

export function viewsOf(buffer: ArrayBuffer): Heap {
  const views = Object.entries(ARRAYS).map(([name, View]) => [name, new View(buffer)]);
  return Object.fromEntries(views) as Heap;
}

let decoder: TextDecoder | undefined;

export function decodeText(bytes: Uint8Array): string {
  decoder ??= new TextDecoder('utf-8', { ignoreBOM: true });
  return decoder.decode(bytes);
}

/** Up to this length, a loop over ASCII is quicker than a call to the platform's coder. */
export const SHORT_TEXT = 32;

export function readText({ u8 }: Heap, at: Address, length: number): string {
  const end = at + length;
  let bits = length > SHORT_TEXT ? 128 : 0;
  for (let i = at; i < end && bits < 128; i++) bits |= u8[i];
  if (bits >= 128) return decodeText(u8.subarray(at, end));
  let text = '';
  for (let i = at; i < end; i += 8) {
    // prettier-ignore
    const part = String.fromCharCode(
      u8[i] & 127, u8[i + 1] & 127, u8[i + 2] & 127, u8[i + 3] & 127,
      u8[i + 4] & 127, u8[i + 5] & 127, u8[i + 6] & 127, u8[i + 7] & 127,
    );
    text += part.slice(0, end - i);
  }
  return text;
}

/** Reads text that ends at a NUL. */
export function readName(heap: Heap, at: Address): string {
  return readText(heap, at, heap.u8.indexOf(0, at) - at);
}

export const nameAt = (heap: Heap, at: Address) => (at ? readName(heap, at) : undefined);
