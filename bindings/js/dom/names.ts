// Checks the names that a page uses. A page over a Worker has no core to ask for the nearest one.
import type { Catalog } from '../runtime/catalog.js';
import { BUILT_IN_EVENTS, type Field } from '../runtime/declaration.js';
import { fail } from '../runtime/error.js';

/** Levenshtein distance. */
function distance(a: string, b: string): number {
  let row = Array.from({ length: a.length + 1 }, (_, i) => i);
  for (let j = 0; j < b.length; j++) {
    const next = [j + 1];
    for (let i = 0; i < a.length; i++) {
      next.push(Math.min(next[i] + 1, row[i + 1] + 1, row[i] + Number(a[i] !== b[j])));
    }
    row = next;
  }
  return row[a.length];
}

function suggest(name: string, known: string[]): string {
  const steps = known.map((other) => distance(other.toLowerCase(), name.toLowerCase()));
  const least = Math.min(...steps);
  return least <= (name.length * 2) / 3 ? ` Did you mean '${known[steps.indexOf(least)]}'?` : '';
}

/** An event's fields, or undefined if it goes by reference. With no schema, any name will do. */
export function fieldsOf(catalog: Catalog, name: string): readonly Field[] | undefined {
  if (catalog.has(name) || catalog.size === BUILT_IN_EVENTS.length) return catalog.get(name);
  const advice = suggest(name, [...catalog.keys()]) || ' Declare it, or list it with byReference.';
  return fail('UNKNOWN_NAME', `No event '${name}' is declared.${advice}`);
}

/** `path[0].x` and `path.0.x` are the same. */
export const stepsOf = (path: string) => path.split(/[.[\]]/).filter(Boolean);

export const isArray = (field: Field) => Boolean(field.list || field.length);

/** One item of an array. */
export const itemOf = ({ name, element }: Field): Field => ({ name, element });

/** The field that a path leads to. */
export function fieldAt(event: string, fields: readonly Field[], path: string): Field {
  let field: Field = { name: event, element: { kind: 'struct', fields } };
  for (const step of stepsOf(path)) {
    if (isArray(field)) {
      if (!/^\d+$/.test(step) || Number(step) >= (field.length || Infinity)) {
        fail('UNKNOWN_NAME', `In '${event}', the array '${field.name}' has no item '${step}'.`);
      }
      field = itemOf(field);
      continue;
    }
    const members = field.element.kind === 'struct' ? field.element.fields : [];
    const names = members.map(({ name }) => name);
    if (!names.includes(step)) {
      const advice = suggest(step, names) || ` Its fields are: ${names.join(', ') || 'none'}.`;
      fail('UNKNOWN_NAME', `'${field.name}' has no field '${step}'.${advice}`);
    }
    field = members[names.indexOf(step)];
  }
  return field;
}
