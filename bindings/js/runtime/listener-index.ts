import type { Entity, Key } from './schema.js';

export type Callback = (payload: never) => unknown;

/** What is asked of a listener, be it a rule or an observer. */
export interface Listening {
  /** Or a pattern. */
  readonly name: string;
  readonly key: Key | undefined;
  readonly listener: Callback;
  readonly isPattern: boolean;
  readonly once: boolean;
  readonly latest: boolean;
  /** The option `owner`, or 0. */
  readonly endsWith: Entity;
  readonly signal: AbortSignal | undefined;
}

interface Entry {
  readonly name: string;
  stop(): void;
}

export function isPattern(name: unknown): boolean {
  return typeof name === 'string' && name.includes('*');
}

/** The listeners of one world by their function, for `off`. */
export class ListenerIndex {
  private readonly entries = new Map<Callback, Set<Entry>>();

  has(listener: Callback): boolean {
    return this.entries.has(listener);
  }

  add(listener: Callback, entry: Entry): void {
    this.entries.set(listener, (this.entries.get(listener) ?? new Set()).add(entry));
  }

  delete(listener: Callback, entry: Entry): void {
    const same = this.entries.get(listener);
    if (same?.delete(entry) && same.size === 0) this.entries.delete(listener);
  }

  stop(name: string, listener: Callback): void {
    for (const entry of this.entries.get(listener) ?? []) if (entry.name === name) entry.stop();
  }
}
