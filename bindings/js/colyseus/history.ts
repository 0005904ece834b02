// The latest logs, as each player saw them, for those who arrive late.
import type { Viewer } from '../runtime/players.js';

const areEqual = (a: Uint8Array, b: Uint8Array) =>
  a.length === b.length && a.every((byte, i) => byte === b[i]);

export class History {
  /** The watchers' logs, and then each player's. Each is cut apart, so its length gives nothing away. */
  lists: Uint8Array[][] = [];

  constructor(
    readonly length: number,
    private readonly seats: number,
  ) {}

  /** `logFor` gives nothing to one who saw nothing. */
  add(logFor: (viewer: Viewer) => Uint8Array | undefined): void {
    if (this.length === 0) return;
    const shared = logFor(null);
    for (let i = 0; i <= this.seats; i++) {
      const log = i === 0 ? shared : logFor(i - 1);
      if (!log) continue;
      const list = (this.lists[i] ??= []);
      list.push(shared && areEqual(log, shared) ? shared : log);
      list.splice(0, list.length - this.length);
    }
  }

  of(viewer: Viewer): readonly Uint8Array[] {
    return this.lists[viewer === null ? 0 : viewer + 1] ?? [];
  }
}
