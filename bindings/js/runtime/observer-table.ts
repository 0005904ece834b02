// Finds a world's observers by the name, key or pattern that they listen to.
import type { Listening } from './listener-index.js';
import type { Entity, Key } from './schema.js';
import type { Type } from './value-type.js';

/** A listener of no system. The world's memory holds nothing of it. */
export interface Observer extends Omit<Listening, 'endsWith'> {
  /** From the same count as those of the rules. */
  serial: number;
  /** The entities with which it ends: its key, its owner, or both. */
  readonly follows: readonly Entity[];
  /** Whether it is in the table. */
  active: boolean;
  /** It has been unsubscribed, so nothing may bring it back. */
  stopped: boolean;
  stop(): void;
}

const bySerial = (a: Observer, b: Observer) => a.serial - b.serial;

/** A set that is read in order, from an array that a change replaces and never alters. */
class Roster extends Set<Observer> {
  sorted: readonly Observer[] | undefined;

  get list(): readonly Observer[] {
    return (this.sorted ??= [...this].sort(bySerial));
  }

  toggle(observer: Observer): this {
    this.sorted = undefined;
    return this.delete(observer) ? this : this.add(observer);
  }
}

function toggleIn<By>(rosters: Map<By, Roster>, by: By, observer: Observer): void {
  const roster = (rosters.get(by) ?? new Roster()).toggle(observer);
  if (roster.size > 0) rosters.set(by, roster);
  else rosters.delete(by);
}

/** The observers of one name. Those with no key are under `undefined`. */
class Topic extends Map<Key | undefined, Roster> {
  count = 0;
  /** As in a tw_channel: the low and the high word. */
  readonly keyBits = [0, 0];
}

/** Who hears the events of one type. */
export interface Audience {
  readonly type: Type;
  readonly byType: readonly Observer[];
  readonly byPattern: readonly Observer[];
  /** Of the type and its bases, those that have an observer with a key. */
  readonly keyed: readonly Topic[];
}

const NOBODY: readonly Observer[] = [];

export function observersOf(topics: readonly Topic[], key: Key | undefined): readonly Observer[] {
  if (topics.length === 1) return topics[0].get(key)?.list ?? NOBODY;
  return topics.flatMap((topic) => topic.get(key)?.list ?? NOBODY).sort(bySerial);
}

export class ObserverTable {
  readonly all = new Roster();
  readonly followers = new Map<Entity, Roster>();
  private readonly patterns = new Roster();
  private readonly topics = new Map<string, Topic>();
  private audiences: WeakMap<Type, Audience> | undefined;

  /** Puts an observer in, or takes it out. */
  toggle(observer: Observer): void {
    const { name, key } = observer;
    const topic = this.topics.get(name) ?? new Topic();
    observer.active = !observer.active;
    topic.count += observer.active ? 1 : -1;
    if (topic.count > 0) this.topics.set(name, topic);
    else this.topics.delete(name);
    if (typeof key === 'number') topic.keyBits[(key >> 5) & 1] |= 1 << key;
    if (typeof key === 'string') topic.keyBits[0] |= 1;
    if (observer.isPattern) this.patterns.toggle(observer);
    else toggleIn(topic, key, observer);
    for (const entity of observer.follows) toggleIn(this.followers, entity, observer);
    this.all.toggle(observer);
    this.audiences = undefined;
  }

  count(name: string): number {
    return this.topics.get(name)?.count ?? 0;
  }

  audienceOf(type: Type): Audience {
    const known = (this.audiences ??= new WeakMap()).get(type);
    if (known) return known;
    const topics = type.lineage.map((name) => this.topics.get(name)).filter((topic) => !!topic);
    const audience = {
      type,
      byType: observersOf(topics, undefined),
      byPattern: this.patterns.list.filter(({ name }) => type.name.startsWith(name.slice(0, -1))),
      keyed: topics.filter((topic) => topic.size > (topic.has(undefined) ? 1 : 0)),
    };
    this.audiences.set(type, audience);
    return audience;
  }
}
