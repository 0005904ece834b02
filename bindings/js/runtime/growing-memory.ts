// What an attached world needs because its memory may grow, which empties every typed array on it.
import type { Core } from './core.js';
import { fail } from './error.js';
import { ARRAYS, type Heap, viewsOf } from './heap.js';

/** What a chunk's callback can count on allocating before memory has to grow. */
const HEADROOM = 4 * 2 ** 20;

export function growingHeap(buffer: () => ArrayBuffer): Heap {
  let views = viewsOf(buffer());
  const heap = {} as Heap;
  for (const name of Object.keys(ARRAYS) as (keyof Heap)[]) {
    const get = () => (views.u8.length > 0 ? views : (views = viewsOf(buffer())))[name];
    Object.defineProperty(heap, name, { get });
  }
  return heap;
}

/** Makes growth during a chunk's callback rare, and an error: its arrays would ignore writes. */
export function guardChunks({ api, heap, refs }: Core, makeRoom: (size: number) => void): void {
  const { chunks } = api;
  let depth = 0;
  api.chunks = (query, ref, readOnly) => {
    const visitor = refs.held[ref]!;
    const visit = visitor.call!;
    let grew = false;
    visitor.call = (chunk, count) => {
      // Within another loop, making room could itself empty that loop's arrays.
      if (depth++ === 0) makeRoom(HEADROOM);
      const { u8 } = heap;
      const more = visit(chunk, count);
      depth--;
      grew = u8.length === 0;
      return more && !grew;
    };
    chunks(query, ref, readOnly);
    if (!grew) return;
    fail(
      'MEMORY_GREW',
      "The app's memory grew during a callback of chunks. From then on its arrays read undefined " +
        'and ignored writes, so the loop has stopped. Spawn or allocate after the loop, or link ' +
        'the app with a larger -sINITIAL_MEMORY.',
    );
  };
}
