import type { Address, Ref } from './abi.js';

/** A JS object that C holds. */
export interface Held {
  /** What tw_host_call runs. What it throws goes to `onError`. */
  call?(a: number, b: number): number | boolean | void;
  /** What tw_host_hear runs. An undeclared event has the id 0, and a ref for its payload. */
  hear?(typeId: number, payload: Address): void;
  /** Runs when C lets go, or when the world ends. */
  released?(): void;
  /** Runs when a rewind gives it back to C, which must not be called yet. */
  revived?(): void;
  /** Runs when that rewind is over. */
  settled?(): void;
}

/** A value that C holds for JS, and has no use for itself. */
export interface HeldValue extends Held {
  value: unknown;
}

export interface SavedRefs {
  held: readonly (Held | undefined)[];
  counts: readonly number[];
  free: readonly Ref[];
}

/** The JS objects that C holds, each counted, under numbers from 1. The observers have 0. */
export class Refs {
  held: (Held | undefined)[] = [undefined];
  private counts = [0];
  private free: Ref[] = [];

  /** The count starts at 1. */
  add(held: Held): Ref {
    const ref = this.free.pop() ?? this.held.length;
    this.held[ref] = held;
    this.counts[ref] = 1;
    return ref;
  }

  retain(ref: Ref): void {
    this.counts[ref]++;
  }

  release(ref: Ref): void {
    const held = this.held[ref];
    if (!held || --this.counts[ref] > 0) return;
    this.held[ref] = undefined;
    this.free.push(ref);
    held.released?.();
  }

  /** Holds an object for the length of `call`. */
  lend<Result>(held: Held, call: (ref: Ref) => Result): Result {
    const ref = this.add(held);
    try {
      return call(ref);
    } finally {
      this.release(ref);
    }
  }

  /** Lets C call `work`, and returns or throws what that does once C has returned. */
  relay<Result>(work: () => Result, call: (ref: Ref) => void): Result {
    let result!: Result;
    let failure: { error: unknown } | undefined;
    const attempt = () => {
      try {
        result = work();
      } catch (error) {
        failure = { error };
      }
    };
    this.lend({ call: attempt }, call);
    if (failure) throw failure.error;
    return result;
  }

  save(): SavedRefs {
    return { held: this.held.slice(), counts: this.counts.slice(), free: this.free.slice() };
  }

  /** Returns the objects that it has revived. */
  restore(saved: SavedRefs): Held[] {
    const before = this.held;
    const lacking = (some: SavedRefs['held'], others: SavedRefs['held']) =>
      some.filter((held, ref): held is Held => held !== undefined && held !== others[ref]);
    this.held = saved.held.slice();
    this.counts = saved.counts.slice();
    this.free = saved.free.slice();
    for (const held of lacking(before, saved.held)) held.released?.();
    const revived = lacking(saved.held, before);
    for (const held of revived) held.revived?.();
    return revived;
  }

  releaseAll(): void {
    for (const held of this.held.splice(0)) held?.released?.();
  }
}
