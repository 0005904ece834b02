// A world's events as plain data, for code that has no core at hand, or is in another thread.
import type { Core } from './core.js';
import { type Field, isEventKind } from './declaration.js';

/** Each event's fields, with those of its bases. One that goes by reference has none. */
export type Catalog = ReadonlyMap<string, readonly Field[] | undefined>;

const known = new WeakMap<Core['types'], { typeCount: number; catalog: Catalog }>();

/** The same object, until the world declares more or is reloaded. */
export function catalogOf(core: Core): Catalog {
  const typeCount = core.api.type_count() + core.types.listed.length;
  if (known.get(core.types)?.typeCount !== typeCount) {
    const catalog = new Map<string, readonly Field[] | undefined>();
    for (const { name, layout } of core.types.all()) {
      if (isEventKind(layout.kind)) catalog.set(name, layout.fields);
    }
    for (const name of core.types.listed) catalog.set(name, undefined);
    known.set(core.types, { typeCount, catalog });
  }
  return known.get(core.types)!.catalog;
}
