import type { Boundary } from './boundary.js';

/** The most stretches of free memory that are looked for, to be left out. */
const MOST_HOLES = 32;

/**
 * The statics start on a page, and glibc puts a large buffer 16 bytes into one. On some AMD CPUs a
 * copy to just past its source's place in a page is over ten times as slow, so an image starts later.
 */
const LEAD = 64;

type Stretch = [start: number, end: number];

/** The parts of a world's memory that hold its rules: C's statics, and what is in use of its heap. */
function stretchesOf({ api, heap, scratch }: Boundary): Stretch[] {
  const words = scratch.during(() => {
    const out = scratch.alloc(8 * (1 + MOST_HOLES));
    const count = api.map_memory(out, MOST_HOLES);
    return heap.u32.slice(out >> 2, (out >> 2) + 2 * (1 + count));
  });
  const [file, fileSize] = scratch.readWords(2, api.played_file);
  const holes: Stretch[] = [[scratch.start, scratch.end]];
  if (file) holes.push([file, file + fileSize]);
  for (let i = 2; i < words.length; i += 2) holes.push([words[i], words[i + 1]]);
  holes.sort(([a], [b]) => a - b).push([words[1], words[1]]);
  return holes.map(([end], i) => [i ? holes[i - 1][1] : words[0], end]);
}

/** A copy of a world's memory. */
export class MemoryImage {
  private bytes = new Uint8Array();
  private stretches: Stretch[] = [];

  get byteLength(): number {
    return this.bytes.length;
  }

  save(boundary: Boundary): void {
    const stretches = stretchesOf(boundary);
    const size = stretches.reduce((sum, [start, end]) => sum + end - start, LEAD);
    const { length } = this.bytes;
    // One that is reused gets room to spare, as the world may well go on growing.
    if (size > length || size < length / 4)
      this.bytes = new Uint8Array(size + (length && size >> 3));
    this.stretches = stretches;
    let at = LEAD;
    for (const [start, end] of stretches) {
      this.bytes.set(boundary.heap.u8.subarray(start, end), at);
      at += end - start;
    }
  }

  restore({ heap }: Boundary): void {
    let at = LEAD;
    for (const [start, end] of this.stretches) {
      heap.u8.set(this.bytes.subarray(at, (at += end - start)), start);
    }
  }
}
