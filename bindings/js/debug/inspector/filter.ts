import type { Key } from '../../runtime/schema.js';

export type Filter = (name: string, system: string | undefined, key: Key | undefined) => boolean;

export const FILTER_HINT = 'Filter: name, system, key, -not';

/** Each word must be part of the name or the system, or be the key. With a leading `-`, it must not. */
export function parseFilter(text: string): Filter {
  const words = text.toLowerCase().split(/\s+/);
  const tests = words
    .filter((word) => word !== '' && word !== '-')
    .map((word): Filter => {
      const wanted = !word.startsWith('-');
      const part = wanted ? word : word.slice(1);
      const number = Number(part);
      const isIn = (name: string | undefined) => name?.toLowerCase().includes(part) === true;
      const isKey = (key: Key | undefined) =>
        typeof key === 'string' ? key.toLowerCase() === part : key === number;
      return (name, system, key) => (isKey(key) || isIn(name) || isIn(system)) === wanted;
    });
  return (name, system, key) => tests.every((test) => test(name, system, key));
}
