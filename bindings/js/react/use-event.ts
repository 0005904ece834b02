import { useEffect, useInsertionEffect, useRef } from 'react';
import { checkFunction, checkOptions } from '../runtime/arguments.js';
import type { HeardName, Key, Listener, Pattern, Schema } from '../runtime/schema.js';
import { busOf, listen, type Source } from './source.js';

/**
 * Listens to a name or a pattern while the component is mounted, and renders nothing by itself.
 * The listener of the last render is the one called, so it need not be memoised.
 */
export function useEvent<S extends Schema, Name extends HeardName<S> | Pattern<S>>(
  world: Source<S>,
  name: Name,
  listener: NoInfer<Listener<S, Name>>,
  options: {
    /** Hear only the events with this routing key. */
    key?: Name extends `${string}*` ? never : Key;
  } = {},
): void {
  const bus = busOf(world);
  const { key } = checkOptions('useEvent', options, ['key']);
  const current = useRef(checkFunction('A listener', listener));
  useInsertionEffect(() => {
    current.current = listener;
  });
  useEffect(
    () => listen(bus, name, key, (payload) => current.current(payload as never)),
    [bus, name, key],
  );
}
