import type { Boundary } from './boundary.js';

/** The most stretches of free memory that are looked for, to be left out. */
const MOST_HOLES = 32;

type Stretch = [start: number, end: number];

/** The parts of a world's memory that hold its rules: C's statics, and what is in use of its heap. */
function stretchesOf({ api, scratch }: Boundary): Stretch[] {
  let count = 0;
  const words = scratch.readWords(
    2 + 2 * MOST_HOLES,
    (out) => (count = api.map_memory(out, MOST_HOLES)),
  );
  const [file, fileSize] = scratch.readWords(2, api.played_file);
  const holes: Stretch[] = [[scratch.start, scratch.end]];
  if (file) holes.push([file, file + fileSize]);
  for (let i = 1; i <= count; i++) holes.push([words[2 * i], words[2 * i + 1]]);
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
    const size = stretches.reduce((sum, [start, end]) => sum + end - start, 0);
    const { length } = this.bytes;
    // One that is reused gets room to spare, as the world may well go on growing.
    if (size > length || size < length / 4)
      this.bytes = new Uint8Array(size + (length && size >> 3));
    this.stretches = stretches;
    let at = 0;
    for (const [start, end] of stretches) {
      this.bytes.set(boundary.heap.u8.subarray(start, end), at);
      at += end - start;
    }
  }

  restore({ heap }: Boundary): void {
    let at = 0;
    for (const [start, end] of this.stretches) {
      heap.u8.set(this.bytes.subarray(at, (at += end - start)), start);
    }
  }
}
