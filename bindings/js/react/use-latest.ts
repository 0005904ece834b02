import { useCallback } from 'react';
import { isEntity } from '../runtime/arguments.js';
import type { EventName, Frozen, Key, Payload, Schema } from '../runtime/schema.js';
import { busOf, listen, type Source } from './source.js';
import { useValue } from './use-value.js';

/**
 * What `emitChanged` last sent for a name, or undefined. It renders again when that differs by
 * value. Give a `key` for a payload that is sent with `perEntity`.
 */
export function useLatest<S extends Schema, Name extends EventName<S>>(
  world: Source<S>,
  name: Name,
  key?: Key,
): Frozen<Payload<S, Name>> | undefined {
  const bus = busOf(world);
  const subscribe = useCallback(
    (look: () => void) => {
      // A restore or a despawn can take the payload away, which its listeners do not hear.
      const stops = [
        listen(bus, name, key, look, { latest: true }),
        bus.on('world.restored', look),
      ];
      // The entity and its payload last until the listeners of its despawn have finished.
      if (isEntity(key))
        stops.push(listen(bus, 'entity.despawned', key, () => queueMicrotask(look)));
      return () => stops.forEach((stop) => stop());
    },
    [bus, name, key],
  );
  const read = useCallback(() => bus.latest(name, key), [bus, name, key]);
  return useValue(subscribe, read) as never;
}
