import type { Ref } from './abi.js';

/** A JS object that C holds. */
export interface Held {
  /** What tw_host_call runs. What it throws goes to `onError`. */
  call?(a: number, b: number): number | boolean | void;
  /** Runs when C lets go, or when the world ends. */
  released?(): void;
  value?: unknown;
}

/** The JS objects that C holds, each counted, under numbers from 1. */
export class Refs {
  readonly held: (Held | undefined)[] = [undefined];
  private readonly counts = [0];
  private readonly free: Ref[] = [];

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

  releaseAll(): void {
    for (const held of this.held.splice(1)) held?.released?.();
  }
}
