// Which events an outside cursor has given, of those that a rewind could bring back.
//
// A checkpoint marks each run of unread events, and holds a tally for it. The reader adds to the
// tallies as it reads, and a rewind drops from each run as many events as its tally says. Checkpoints
// that hold the same run share its tally, so this is right in every branch of time.
import type { Address } from './abi.js';
import { MAX_U32 } from './arguments.js';
import type { Boundary } from './boundary.js';

/** By mark, in the order of the runs. */
export type Tallies = ReadonlyMap<number, { given: number }>;

const NONE: Tallies = new Map();

export class Backlog {
  /** Those of the marked runs that the reader may still hold. */
  private tallies = NONE;
  private lastMark = 0;

  constructor(private readonly boundary: Boundary) {}

  /** Call this before the memory is copied. */
  save(node: Address): Tallies {
    let tallies: Map<number, { given: number }> | undefined;
    for (let run = 0; ; run++) {
      const unused = (this.lastMark % MAX_U32) + 1;
      const mark = this.boundary.api.mark_run(node, run, unused) >>> 0;
      if (!mark) return (this.tallies = tallies ?? NONE);
      if (mark === unused) this.lastMark = mark;
      (tallies ??= new Map()).set(mark, this.tallies.get(mark) ?? { given: 0 });
    }
  }

  /** The first `count` events of a marked run have been given. */
  note(mark: number, count: number): void {
    const tally = this.tallies.get(mark);
    if (tally) tally.given = Math.max(tally.given, count);
  }

  /** Call this once the memory has been put back. */
  restore(node: Address, tallies: Tallies): void {
    const { api, scratch } = this.boundary;
    this.tallies = tallies;
    if (tallies.size === 0) return;
    const given = Array.from(tallies.values(), (tally) => tally.given);
    scratch.during(() => api.drop_given(node, scratch.words(given)));
  }
}
