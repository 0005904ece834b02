// The observers of entities that have ended, for as long as a rewind could bring those back.
//
// Time is cut into eras, each of which points to the next. Only checkpoints point to past ones, so
// the garbage collector frees whatever no checkpoint can reach.
import type { Callback } from './listener-index.js';
import type { Observer } from './observer-table.js';
import type { Entity } from './schema.js';

export interface Era {
  /** Of the entities that use a slot in turn, only the first can be in a checkpoint. */
  readonly bySlot: Map<number, [Entity, readonly Observer[]]>;
  next?: Era;
}

/** TW_INDEX_MASK. */
const SLOT_MASK = 2 ** 22 - 1;

export class Dormant {
  /** Absent until the first checkpoint. */
  private era: Era | undefined;
  /** For each function and name given to `off`, the newest serial at the time. */
  private readonly retracted = new WeakMap<Callback, Map<string, number>>();
  /** The same for each name given to `off` alone, and under undefined for `clear`. */
  private readonly cleared = new Map<string | undefined, number>();
  private newest = 0;

  /** Returns an era that begins now. */
  begin(): Era {
    if (this.era?.bySlot.size === 0) return this.era;
    const next = { bySlot: new Map() };
    if (this.era) this.era.next = next;
    return (this.era = next);
  }

  /** Call this when the entities have been replaced. */
  turn(): void {
    if (this.era) this.begin();
  }

  keep(entity: Entity, observers: readonly Observer[]): void {
    if (!this.era || this.era.bySlot.has(entity & SLOT_MASK)) return;
    this.era.bySlot.set(entity & SLOT_MASK, [entity, observers]);
    this.newest = Math.max(this.newest, observers.at(-1)!.serial);
  }

  retract(name: string, listener: Callback): void {
    if (!this.newest || typeof listener !== 'function') return;
    this.retracted.set(
      listener,
      (this.retracted.get(listener) ?? new Map()).set(name, this.newest),
    );
  }

  /** Retracts the observers of a name, or all. Returns a function that takes that back. */
  clear(name: string | undefined): () => void {
    const before = this.cleared.get(name) ?? 0;
    if (this.newest) this.cleared.set(name, this.newest);
    return () => this.cleared.set(name, before);
  }

  /** Takes out the observers, from an era on, whose entities `isWanted` picks. */
  take(from: Era, isWanted: (entity: Entity) => boolean): Observer[] {
    const taken: Observer[] = [];
    for (let era: Era | undefined = from; era; era = era.next) {
      for (const [slot, [entity, observers]] of era.bySlot) {
        if (!isWanted(entity)) continue;
        era.bySlot.delete(slot);
        taken.push(...observers.filter((observer) => this.mayReturn(observer)));
      }
      while (era.next?.next && era.next.bySlot.size === 0) era.next = era.next.next;
    }
    return taken;
  }

  private mayReturn({ stopped, signal, serial, listener, name }: Observer): boolean {
    const { cleared, retracted } = this;
    const ends = [retracted.get(listener)?.get(name), cleared.get(name), cleared.get(undefined)];
    return !stopped && !signal?.aborted && ends.every((newest = 0) => serial > newest);
  }
}
