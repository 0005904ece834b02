// What a page is tied to, with the schema's types taken off: names in markup are plain strings.
import { refuse } from '../runtime/arguments.js';
import { type Catalog, catalogOf } from '../runtime/catalog.js';
import type { EventBus, ListenOptions } from '../runtime/event-bus.js';
import { internal } from '../runtime/internal.js';
import type { Key, Schema } from '../runtime/schema.js';
import type { Unsubscribe } from '../runtime/subscription.js';
import type { World } from '../runtime/world.js';
import type { WorkerBus } from '../worker/worker-bus.js';

/** A world, its bus, or the bus of a world in a Worker. */
export type Target<S extends Schema> = World<S> | EventBus<S> | WorkerBus<S>;

type Hear = (payload: unknown) => void;

export interface Link {
  bus: {
    emit(name: string, payload?: unknown): unknown;
    on(name: string, listener: Hear, options: ListenOptions): Unsubscribe;
    onForEntity(name: string, key: Key, listener: Hear, options: ListenOptions): Unsubscribe;
  };
  catalog(): Catalog;
  /** To the world's `onError`. */
  report(error: unknown): void;
}

export function linkTo<S extends Schema>(target: Target<S>): Link {
  const inner = target?.[internal] ?? refuse('The world', 'a world or its bus', target);
  return {
    bus: ('getEventBus' in target ? target.getEventBus() : target) as Link['bus'],
    catalog: () => ('catalog' in inner ? inner.catalog : catalogOf(inner)),
    report: (error) => inner.report(error, {}),
  };
}
