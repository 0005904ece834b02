// Which events have been predicted and are not yet confirmed, and what a rerun makes of them.
import type { Entity } from '../runtime/schema.js';
import type { MatchEvent } from './audience.js';

export interface Entry {
  /** The same for two events if their ticks, types and payloads are. */
  readonly key: number | string;
  readonly event: { -readonly [Name in keyof MatchEvent]: MatchEvent[Name] };
  /** The tick in whose turn, or in which, it last happened. */
  tick: number;
  /** Rises in the order in which events have been told of. It is 0 until this one is predicted. */
  serial: number;
}

/** What one advance has to tell. */
export interface News {
  cancelled: MatchEvent[];
  predicted: MatchEvent[];
  confirmed: MatchEvent[];
  /** The types whose last predicted event may not be their last event. */
  disordered: Set<string>;
  /** The entities that have despawned in its ticks. */
  despawned: Set<Entity>;
}

export class Ledger {
  /** The tick that is being run. With 0, its events are not wanted. */
  tick = 0;
  /** In the order in which they last happened. */
  private entries: Entry[] = [];
  /** How many of them the present advance has left alone. */
  private untouched = 0;
  private lastSerial = 0;
  /** By key, those that a rewind has taken back and that have not happened again. */
  private readonly undone = new Map<Entry['key'], Entry[]>();

  /** Takes back the events from a tick on. */
  undo(tick: number): void {
    const kept = this.entries.findLastIndex((entry) => entry.tick < tick) + 1;
    for (const entry of this.entries.splice(kept)) {
      if (!entry.serial) continue;
      const equals = this.undone.get(entry.key);
      if (equals) equals.push(entry);
      else this.undone.set(entry.key, [entry]);
    }
    this.untouched = Math.min(this.untouched, kept);
  }

  /** Returns false if the event is new, and so has to be added. */
  redo(key: Entry['key'], sender: number | undefined): boolean {
    const equals = this.undone.get(key);
    const at = equals ? equals.findIndex(({ event }) => event.sender === sender) : -1;
    if (at >= 0) this.entries.push(Object.assign(equals!.splice(at, 1)[0], { tick: this.tick }));
    return at >= 0;
  }

  add(key: Entry['key'], event: MatchEvent): void {
    this.entries.push({ key, event, tick: this.tick, serial: 0 });
  }

  /** Ends an advance. */
  close(confirmedTick: number): News {
    const { entries, undone } = this;
    const predicted: MatchEvent[] = [];
    const newest = new Map<string, number>();
    const disordered = new Set<string>();
    const despawned = new Set<Entity>();
    for (let i = this.untouched; i < entries.length; i++) {
      const entry = (entries[i] = this.withOtherSender(entries[i]));
      const { type, data } = entry.event;
      if (type === 'entity.despawned') despawned.add((data as { entityId: Entity }).entityId);
      if (!entry.serial) predicted.push(entry.event);
      const serial = entry.serial || Infinity;
      if (serial < (newest.get(type) ?? 0)) disordered.add(type);
      newest.set(type, serial);
      entry.serial = ++this.lastSerial;
    }
    const cancelled = [...undone.values()].flat().map(({ event }) => event);
    for (const { type } of cancelled) disordered.add(type);
    undone.clear();
    const count = entries.findLastIndex((entry) => entry.tick <= confirmedTick) + 1;
    const confirmed = entries.splice(0, count).map(({ event }) => event);
    this.untouched = entries.length;
    return { cancelled, predicted, confirmed, disordered, despawned };
  }

  /** An event that only its sender tells from one that was taken back is that one. */
  private withOtherSender(entry: Entry): Entry {
    const earlier = entry.serial ? undefined : this.undone.get(entry.key)?.shift();
    if (!earlier) return entry;
    earlier.event.sender = entry.event.sender;
    return Object.assign(earlier, { tick: entry.tick });
  }
}
