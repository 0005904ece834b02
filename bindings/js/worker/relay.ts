// The Worker's stand-ins for the page's listeners. Each is a subscription of its own, so the core
// decides who hears what, and in what order.
import { catalogOf } from '../runtime/catalog.js';
import type { Core } from '../runtime/core.js';
import type { EventBus } from '../runtime/event-bus.js';
import { isPattern } from '../runtime/listener-index.js';
import type { Key } from '../runtime/schema.js';
import type { Unsubscribe } from '../runtime/subscription.js';
import { copy, type Interest, type News } from './messages.js';
import { slotOf } from './mirror.js';

interface Followed extends Interest {
  id: number;
  sent?: unknown;
}

export class Relay {
  private readonly listeners = new Map<
    number,
    { hear(payload: never): void; stop?: Unsubscribe }
  >();
  private readonly followed = new Map<string, Followed>();
  private readonly slots = new Map<number, string>();

  constructor(
    private readonly core: Core,
    private readonly bus: EventBus,
    private readonly tell: (news: News) => void,
  ) {}

  listen(id: number, { name, key, once, latest }: Interest): void {
    const { bus } = this;
    const hear = (payload: unknown) => {
      const type = isPattern(name) ? (payload as { type: string }).type : name;
      // So that the page's listener finds `latest` as it is now.
      if (type === 'world.restored') this.followed.forEach((each) => this.refresh(each));
      this.refreshSlot(type, undefined);
      if (key !== undefined) this.refreshSlot(type, key);
      this.tell(['heard', id, this.portable(type, payload)]);
    };
    this.core.observers.relays.add(hear);
    // Entered first, so that the page is told to let go of one that is refused.
    this.listeners.set(id, { hear });
    const stop =
      key === undefined
        ? bus[once ? 'once' : 'on'](name, hear, { latest })
        : bus.onForEntity(name, key, hear, { latest });
    this.listeners.set(id, { hear, stop });
  }

  follow(id: number, { name, key }: Interest): void {
    const slot = slotOf(name, key);
    this.slots.set(id, slot);
    this.followed.set(slot, { id, name, key });
  }

  drop(id: number): void {
    this.listeners.get(id)?.stop?.();
    this.listeners.delete(id);
    this.followed.delete(this.slots.get(id)!);
    this.slots.delete(id);
  }

  /** Tells of what no listener hears: payloads that have gone, and subscriptions that have ended. */
  review(): void {
    this.followed.forEach((each) => this.refresh(each));
    for (const [id, { hear }] of this.listeners) {
      if (this.core.listeners.has(hear)) continue;
      this.listeners.delete(id);
      this.tell(['dropped', id]);
    }
  }

  private refreshSlot(name: string, key: Key | undefined): void {
    const followed = this.followed.size > 0 && this.followed.get(slotOf(name, key));
    if (followed) this.refresh(followed);
  }

  private refresh(followed: Followed): void {
    const { id, name, key } = followed;
    try {
      const value = this.bus.latest(name, key);
      if (Object.is(value, followed.sent)) return;
      followed.sent = value;
      this.tell(['latest', id, this.portable(name, value)]);
    } catch {
      // The listener that asked for this meets the same bad name or value, and reports it.
    }
  }

  /** A declared payload is a copy already. */
  private portable(name: string, payload: unknown): unknown {
    return catalogOf(this.core).get(name) ? payload : copy(name, payload);
  }
}
