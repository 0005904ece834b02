// The listeners that belong to no system. They live here, outside the world's memory, and so never
// rewind. src/wasm/observer_exports.c is the other side of this.
import type { Address } from './abi.js';
import type { Boundary } from './boundary.js';
import { Dormant, type Era } from './dormant.js';
import { readName } from './heap.js';
import { keyAt, withKey } from './keys.js';
import type { Callback, ListenerIndex, Listening } from './listener-index.js';
import { type Audience, type Observer, observersOf, ObserverTable } from './observer-table.js';
import type { Held } from './refs.js';
import type { Registry } from './registry.js';
import type { Entity } from './schema.js';
import type { Type } from './value-type.js';

/** In the order of tw_group. */
const [BY_TYPE, BY_KEY, BY_PATTERN, BY_LATEST] = [0, 1, 2, 3];
/** In the order of src/wasm/host.h. */
const [FIND_INTEREST, FORGET, FIRST_TAPPED] = [0, 1, 2];
const [ENDED_KEY, PLAIN_KEY, ENTITY_KEY] = [0, 1, 2];

/** The place of the first observer whose serial is `from` or more. */
function placeOf(list: readonly Observer[], from: number): number {
  let low = 0;
  for (let high = from && list.length; low < high;) {
    const middle = (low + high) >> 1;
    if (list[middle].serial < from) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Observers implements Held {
  readonly table = new ObserverTable();
  dormant = new Dormant();
  /** Listeners that carry the world's events elsewhere, and that `clear` therefore leaves. */
  readonly relays = new WeakSet<Callback>();
  /** What traces follow the world through. */
  tap: ((topic: number, detail: Address) => void) | undefined;
  /** The table's audiences by type id, which is quicker. */
  private readonly byId: (Audience | undefined)[] = [];
  /** Those that there were as the world ended, for a reload to bring back. */
  private bereft: readonly Observer[] = [];

  constructor(
    private readonly boundary: Boundary & { readonly types: Registry },
    private readonly index: ListenerIndex,
  ) {}

  /** Returns the function that unsubscribes. */
  add(wanted: Listening): () => void {
    const standing = this.check(wanted);
    if (standing === ENDED_KEY) return () => {};
    const { name, key, listener, isPattern, once, latest, signal } = wanted;
    // Spelt out, as a spread would give an object whose fields are slower to read.
    const observer: Observer = {
      name,
      key,
      listener,
      isPattern,
      once,
      latest,
      signal,
      serial: this.boundary.api.take_serial(),
      follows: [
        ...new Set([standing === ENTITY_KEY ? (key as Entity) : 0, wanted.endsWith]),
      ].filter(Boolean),
      active: false,
      stopped: false,
      stop: () => this.stop(observer),
    };
    if (this.setActive(observer, true)) this.ifUndone(observer.stop);
    if (observer.latest) this.refresh(observer);
    return observer.stop;
  }

  /** Ends the observers of a name or a pattern, or with no name all, dormant ones too. */
  clear(name: string | undefined): void {
    for (const each of this.table.all.list) {
      if ((name ?? each.name) === each.name && !this.relays.has(each.listener)) each.stop();
    }
    const undo = this.dormant.clear(name);
    if (this.notifyCore()) this.ifUndone(undo);
  }

  /**
   * Leaves observers only to the entities that are alive, or among `lingering`, and brings back
   * those of them that ended from an era on.
   */
  revive(from: Era, lingering?: ReadonlySet<Entity>): void {
    const isWanted = (entity: Entity) =>
      lingering?.has(entity) || this.boundary.api.is_alive(entity) === 1;
    this.byId.length = 0;
    this.forgetAllBut(isWanted);
    for (const observer of this.dormant.take(from, isWanted)) {
      this.setActive(observer, observer.follows.every(isWanted));
    }
  }

  /** Ends the observers that follow an entity, or with 0, those that follow any dead one. */
  forget(entity: Entity): void {
    if (!entity) return this.forgetAllBut((each) => this.boundary.api.is_alive(each) === 1);
    const observers = this.table.followers.get(entity)?.list;
    if (!observers) return;
    this.dormant.keep(entity, observers);
    for (const observer of observers) this.setActive(observer, false);
  }

  /** Lets an observer hear the latest payload, if there is one. */
  refresh(observer: Observer): void {
    const { api, refs, scratch } = this.boundary;
    const type = this.boundary.types.event(observer.name);
    const held: Held = { hear: (_, at) => this.notify(observer, type, at) };
    withKey(scratch, observer.key, (text, number) =>
      refs.lend(held, (ref) => api.observe_latest(ref, type.address, text, number)),
    );
  }

  /** The fast path of emit, where nobody listens but the observers of a type. */
  hear(id: number, at: Address): void {
    const { type, byType } = this.audienceOf(id, at);
    for (let i = 0; i < byType.length; i++) this.notify(byType[i], type, at);
  }

  /** tw_host_observe. */
  observe(
    group: number,
    id: number,
    at: Address,
    key: Address,
    from: number,
    until: number,
  ): number {
    const audience = group === BY_LATEST ? undefined : this.audienceOf(id, at);
    const list = audience ? this.groupOf(audience, group, key) : this.table.all.list;
    let i = placeOf(list, from);
    for (; i < list.length && list[i].serial < until; i++) {
      if (audience) this.notify(list[i], audience.type, at);
      else if (list[i].latest) this.refresh(list[i]);
    }
    return i < list.length ? list[i].serial : 0;
  }

  call(topic: number, detail: number): number | void {
    if (topic === FIND_INTEREST) return this.findInterest(detail >>> 2);
    if (topic === FORGET) return this.forget(detail >>> 0);
    this.tap?.(topic - FIRST_TAPPED, detail);
  }

  released(): void {
    this.bereft = this.table.all.list;
    for (const observer of this.bereft) this.setActive(observer, false);
  }

  /** Those that a reload carries over, in order. */
  get lasting(): readonly Observer[] {
    const bereft = this.bereft.filter(({ stopped, signal }) => !stopped && !signal?.aborted);
    return [...bereft, ...this.table.all.list];
  }

  /** Joins a new instance, in which each of `lasting` has been given its serial. */
  resume(): void {
    for (const observer of this.lasting) this.setActive(observer, true);
    this.bereft = [];
    this.byId.length = 0;
    this.dormant = new Dormant();
    this.boundary.refs.held[0] = this;
    this.notifyCore();
  }

  private check({ name, key, isPattern, endsWith }: Listening): number {
    const { api, scratch } = this.boundary;
    if (endsWith) api.check_owner(endsWith);
    if (isPattern) {
      scratch.during(() => api.check_pattern(scratch.name(name)));
      return PLAIN_KEY;
    }
    const { address } = this.boundary.types.event(name);
    if (key === undefined) return PLAIN_KEY;
    return withKey(scratch, key, (text, number) => api.check_key(address, text, number));
  }

  /** Returns whether that has happened in an input, which may yet be undone. */
  private setActive(observer: Observer, active: boolean): boolean {
    if (observer.active === active) return false;
    this.table.toggle(observer);
    this.byId.length = 0;
    this.index[active ? 'add' : 'delete'](observer.listener, observer);
    observer.signal?.[active ? 'addEventListener' : 'removeEventListener']('abort', observer.stop);
    return this.notifyCore();
  }

  /** Returns whether an input is in progress. */
  private notifyCore(): boolean {
    const { boundary, table } = this;
    return (
      !boundary.ended && boundary.api.observers_changed(table.all.size, table.followers.size) === 1
    );
  }

  private ifUndone(undo: () => void): void {
    const { api, refs } = this.boundary;
    refs.lend({ call: (kept) => void (kept || undo()) }, api.await_verdict);
  }

  private stop(observer: Observer): void {
    observer.stopped = true;
    if (!this.setActive(observer, false)) return;
    this.ifUndone(() => {
      observer.stopped = observer.signal?.aborted === true;
      this.setActive(observer, !observer.stopped);
    });
  }

  private forgetAllBut(stays: (entity: Entity) => boolean): void {
    for (const entity of this.table.followers.keys()) if (!stays(entity)) this.forget(entity);
    this.dormant.turn();
  }

  /** The words hold a type's id and its name, and then the bits of its keys. */
  private findInterest(word: number): number {
    const { heap } = this.boundary;
    const id = heap.u32[word];
    const type = id
      ? this.boundary.types.withId(id)
      : this.boundary.types.find(readName(heap, heap.u32[word + 1]))!;
    const { byType, keyed, byPattern } = this.table.audienceOf(type);
    for (const i of [0, 1]) {
      heap.u32[word + i] = keyed.reduce((bits, topic) => bits | topic.keyBits[i], 0);
    }
    const bit = (members: readonly unknown[], group: number) => Number(members.length > 0) << group;
    return bit(byType, BY_TYPE) | bit(keyed, BY_KEY) | bit(byPattern, BY_PATTERN);
  }

  private audienceOf(id: number, at: Address): Audience {
    return this.byId[id] ?? this.findAudience(id, at);
  }

  private findAudience(id: number, at: Address): Audience {
    const audience = this.table.audienceOf(this.boundary.types.ofEvent(id, at));
    return id ? (this.byId[id] = audience) : audience;
  }

  private groupOf(audience: Audience, group: number, keyWords: Address): readonly Observer[] {
    if (group !== BY_KEY) return group === BY_TYPE ? audience.byType : audience.byPattern;
    const key = keyAt(this.boundary.heap, keyWords);
    return key === undefined ? [] : observersOf(audience.keyed, key);
  }

  private notify(observer: Observer, type: Type, at: Address): void {
    if (!observer.active) return;
    try {
      const { listener } = observer;
      const data = type.read(at);
      if (observer.once) observer.stop();
      listener((observer.isPattern ? { type: type.name, data } : data) as never);
    } catch (error) {
      if (!this.boundary.ended) this.boundary.report(error);
    }
    if (this.boundary.ended) throw this.boundary.ended;
  }
}
