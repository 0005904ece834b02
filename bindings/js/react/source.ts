// What the event hooks listen to.
import { isEntity, refuse } from '../runtime/arguments.js';
import type { EventBus, ListenOptions } from '../runtime/event-bus.js';
import type { Key, Schema } from '../runtime/schema.js';
import type { Unsubscribe } from '../runtime/subscription.js';
import type { World } from '../runtime/world.js';

const METHODS = ['on', 'onForEntity', 'latest'] as const;

type Bus<S extends Schema = Schema> = Pick<EventBus<S>, (typeof METHODS)[number]>;

/** A world, its bus, or anything that listens as the bus does. */
export type Source<S extends Schema> = World<S> | EventBus<S> | Bus<S>;

export function busOf(source: unknown): Bus {
  const bus = ((source as Partial<World> | undefined)?.getEventBus?.() ?? source) as Bus;
  return METHODS.every((method) => typeof bus?.[method] === 'function')
    ? bus
    : refuse("A hook's first argument", 'a world or a bus', source);
}

export function listen(
  bus: Bus,
  name: string,
  key: Key | undefined,
  listener: (payload: unknown) => unknown,
  options?: ListenOptions,
): Unsubscribe {
  if (key === undefined) return bus.on(name, listener, options);
  if (!isEntity(key)) return bus.onForEntity(name, key, listener, options);
  let stop = bus.onForEntity(name, key, listener, options);
  // A despawn ends the subscription, and a restore may bring the entity back.
  const stopRenewing = bus.on('world.restored', () => {
    // The old one ends last, or a Worker's bus would forget the latest payload in between.
    const stopOld = stop;
    stop = bus.onForEntity(name, key, listener, options);
    stopOld();
  });
  return () => {
    stop();
    stopRenewing();
  };
}
