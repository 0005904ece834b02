import { useMemo, useSyncExternalStore } from 'react';

/** Deeper than a schema nests. It ends the comparison of cyclic values sent by reference. */
const MAX_DEPTH = 64;
const PLAIN = [Object.prototype, Array.prototype];

function isSame(a: unknown, b: unknown, depth = 0): boolean {
  if (Object.is(a, b)) return true;
  if (!a || !b || depth > MAX_DEPTH) return false;
  const prototype = Object.getPrototypeOf(a);
  if (!PLAIN.includes(prototype) || prototype !== Object.getPrototypeOf(b)) return false;
  const keys = Object.keys(a) as never[];
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && isSame(a[key], b[key], depth + 1))
  );
}

/** What `read` gives, as the same object while it is equal by value. Both must be memoised. */
export function useValue<Value>(
  subscribe: (look: () => void) => () => void,
  read: () => Value,
): Value {
  const snapshot = useMemo(() => {
    let last: Value;
    return () => {
      const value = read();
      return isSame(last, value) ? last : (last = value);
    };
  }, [read]);
  return useSyncExternalStore(subscribe, snapshot, snapshot);
}
