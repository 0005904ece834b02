import type { Address } from '../runtime/abi.js';
import { decodeText, type Heap } from '../runtime/heap.js';

/** Saves decoding a system's name for each event, which would cost more than the rest of tracing. */
export class NameCache {
  private readonly known = new Map<Address, { bytes: Uint8Array; name: string }>();

  read({ u8 }: Heap, at: Address): string | undefined {
    if (!at) return undefined;
    const known = this.known.get(at);
    // Another system may have taken the place of one that was removed.
    if (known) {
      const { bytes } = known;
      let same = 0;
      while (same < bytes.length && bytes[same] === u8[at + same]) same++;
      if (same === bytes.length && u8[at + same] === 0) return known.name;
    }
    const bytes = u8.slice(at, u8.indexOf(0, at));
    const name = decodeText(bytes);
    this.known.set(at, { bytes, name });
    return name;
  }
}
