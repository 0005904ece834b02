// Tells outside code what a match's rules have done, once they have stopped running.
import { NO_PLAYER } from '../runtime/abi.js';
import { checkFunction, checkOptions, refuse } from '../runtime/arguments.js';
import type { Core } from '../runtime/core.js';
import type { Era } from '../runtime/dormant.js';
import { isPattern } from '../runtime/listener-index.js';
import type { Entity } from '../runtime/schema.js';
import type { Unsubscribe } from '../runtime/subscription.js';
import type { Type } from '../runtime/value-type.js';
import type { News } from './ledger.js';

/**
 * An event of a match. The same object comes to `predicted`, and then to `confirmed` or
 * `cancelled`, so a `Map` can tie a sound to it.
 */
export interface MatchEvent<Name = string, Data = unknown> {
  /** Its own name, which may be that of a subtype. */
  readonly type: Name;
  /** Its payload. */
  readonly data: Data;
  /** The tick count when it was emitted. */
  readonly tick: number;
  /** The player whose request led to it, if any. */
  readonly sender: number | undefined;
}

/** The callbacks of {@link RollbackSimulation.on}. Each is optional. */
export interface EventFates<Event = MatchEvent> {
  /**
   * It has happened for the first time, perhaps on a wrong guess. Start sounds and effects here.
   */
  predicted?: (event: Event) => unknown;
  /** It is certain. These come in the true order, and suit scores and the end of a game. */
  confirmed?: (event: Event) => unknown;
  /** It came of a wrong guess. Stop what `predicted` started. */
  cancelled?: (event: Event) => unknown;
}

const FATES = ['predicted', 'confirmed', 'cancelled'] as const;

/** An advance has rewound the world. */
export interface Rerun {
  /** That of the checkpoint. */
  era: Era;
  /** `same` if it went as before. After `replaced`, no event tells what has changed. */
  outcome: 'same' | 'corrected' | 'replaced';
}

const covers = (name: string, type: Type) =>
  isPattern(name) ? type.name.startsWith(name.slice(0, -1)) : type.lineage.includes(name);

export class Audience {
  private readonly fans = new Set<{ name: string; fates: EventFates }>();
  /** What the outside readers read. They are closed while the rules run. */
  private read: readonly string[] = [];

  constructor(private readonly core: Core) {}

  add(name: string, fates: EventFates): Unsubscribe {
    const { api, scratch, types } = this.core;
    if (isPattern(name)) scratch.during(() => api.check_pattern(scratch.name(name)));
    else types.event(name);
    if (name === 'world.restored') refuse('The name', 'that of an event of the rules', name);
    checkOptions('on', fates, FATES);
    for (const fate of FATES) {
      if (fates[fate] !== undefined) checkFunction(`The option \`${fate}\``, fates[fate]);
    }
    const fan = { name, fates };
    this.fans.add(fan);
    return () => void this.fans.delete(fan);
  }

  /** Call this before the rules run. */
  noteReaders(): void {
    this.read = [...this.core.readers].flatMap((reader) => reader.names);
  }

  hears(type: Type): boolean {
    const { table } = this.core.observers;
    if (type.name === 'entity.despawned' && table.followers.size > 0) return true;
    return this.observes(type) || [...this.fans].some(({ name }) => covers(name, type));
  }

  /** It stops once `goesOn` is false, as a callback may end the match. */
  tell(news: News, rerun: Rerun | undefined, goesOn: () => boolean): void {
    const { api, observers } = this.core;
    const each = (events: MatchEvent[], tell: (event: MatchEvent) => void) =>
      events.forEach((event) => goesOn() && tell(event));
    api.age_outside_readers();
    if (rerun) observers.revive(rerun.era, news.despawned);
    each(news.cancelled, (event) => this.call('cancelled', event));
    each(news.predicted, (event) => {
      this.deliver(event);
      if (goesOn()) this.call('predicted', event);
    });
    if (rerun && goesOn()) this.announce(news, rerun);
    each(news.confirmed, (event) => this.call('confirmed', event));
  }

  private observes(type: Type): boolean {
    const { byType, byPattern, keyed } = this.core.observers.table.audienceOf(type);
    return (
      byType.length + byPattern.length + keyed.length > 0 ||
      this.read.some((name) => covers(name, type))
    );
  }

  private deliver({ type: name, data, sender }: Omit<MatchEvent, 'tick'>): void {
    const { api, observers, scratch, types } = this.core;
    const type = types.event(name);
    try {
      if (this.observes(type)) {
        scratch.during(() =>
          api.deliver_outside(type.address, type.encode(data, false), sender ?? NO_PLAYER),
        );
      }
    } catch (error) {
      this.report(error, name);
    }
    if (name === 'entity.despawned') observers.forget((data as { entityId: Entity }).entityId);
  }

  private announce({ disordered }: News, { outcome }: Rerun): void {
    const { observers } = this.core;
    observers.forget(0);
    for (const observer of observers.table.all.list) {
      if (observer.latest && (outcome === 'replaced' || disordered.has(observer.name)))
        observers.refresh(observer);
    }
    if (outcome !== 'same') this.deliver({ type: 'world.restored', data: {}, sender: undefined });
  }

  private call(fate: (typeof FATES)[number], event: MatchEvent): void {
    const type = this.core.types.event(event.type);
    for (const fan of [...this.fans]) {
      try {
        if (this.fans.has(fan) && covers(fan.name, type)) fan.fates[fate]?.(event);
      } catch (error) {
        this.report(error, event.type);
      }
    }
  }

  private report(error: unknown, event: string): void {
    if (error === this.core.ended) throw error;
    this.core.report(error, { event });
  }
}
