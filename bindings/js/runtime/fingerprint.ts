import { isInstance } from './slips.js';

const MAX_DEPTH = 64;
const MAX_VALUES = 100_000;

/**
 * Text that is the same for equal primitives, arrays and plain objects, whatever the order of their
 * keys. Undefined for anything else, and for what is cyclic or too large to be worth comparing.
 */
export function fingerprintOf(root: unknown): string | undefined {
  let text = '';
  let budget = MAX_VALUES;
  const add = (value: unknown, depth: number): boolean => {
    const type = typeof value;
    if (--budget < 0 || depth > MAX_DEPTH || type === 'function' || type === 'symbol') return false;
    if (type !== 'object' || value === null) {
      text += type === 'string' ? JSON.stringify(value) : `${type}:${value as number},`;
      return true;
    }
    const isArray = Array.isArray(value);
    // A literal array's prototype is itself an array, and that of a subclass's instance is not.
    if (isArray ? !Array.isArray(Object.getPrototypeOf(value)) : isInstance(value as object))
      return false;
    const record = value as Record<string, unknown>;
    const keys = Reflect.ownKeys(record);
    if (keys.some((key) => typeof key === 'symbol')) return false;
    text += isArray ? '[' : '{';
    const complete = (keys as string[])
      .sort()
      .every((key) => add(key, depth) && add(record[key], depth + 1));
    text += '}';
    return complete;
  };
  return add(root, 0) ? text : undefined;
}
