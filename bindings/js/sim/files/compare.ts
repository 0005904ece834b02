// Compares values as the hash does: 0 is not -0, NaN is NaN, and a field that only one side's
// schema has is equal if it is zero.
import type { Element, Field } from '../../runtime/declaration.js';
import type { Value } from './values.js';

export interface Struct {
  fields: readonly Field[];
  value: Value;
}

interface Cell {
  field: Field;
  value: unknown;
}

const cellsOf = ({ fields, value }: Struct) =>
  new Map(
    fields.map((field): [string, Cell] => [
      field.name,
      { field, value: Object.hasOwn(value, field.name) ? value[field.name] : undefined },
    ]),
  );

const structOf = (element: Element, value: unknown) =>
  element.kind === 'struct' ? { fields: element.fields, value: value as Value } : undefined;

function isZero({ field: { element, list, optional }, value }: Cell): boolean {
  if (optional) return value === undefined;
  if (list) return (value as unknown[]).length === 0;
  return [value].flat().every((item) => {
    if (element.kind === 'enum') return item === element.values[0];
    if (element.kind === 'struct') return differingFields(structOf(element, item)).length === 0;
    return Object.is(item, 0) || item === '' || item === false;
  });
}

function isSame(elementA: Element, a: unknown, elementB: Element, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object') return Object.is(a, b);
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, i) => isSame(elementA, item, elementB, b[i]));
  }
  if (Array.isArray(a) || Array.isArray(b)) return false;
  return differingFields(structOf(elementA, a), structOf(elementB, b)).length === 0;
}

/** The values under each key of either map: those of `a` first. */
export function pairUp<Key, Item>(a: Map<Key, Item>, b: Map<Key, Item>) {
  return [...new Set([...a.keys(), ...b.keys()])].map(
    (key) => [key, a.get(key), b.get(key)] as const,
  );
}

/** Compares plain data that comes with no description of its fields. */
export function isSameData(a: unknown, b: unknown): boolean {
  if (!a || !b || typeof a !== 'object' || typeof b !== 'object') return Object.is(a, b);
  const entriesOf = (value: object) => new Map<string, unknown>(Object.entries(value));
  return pairUp(entriesOf(a), entriesOf(b)).every(([, x, y]) => isSameData(x, y));
}

const NOTHING: Struct = { fields: [], value: {} };

export function differingFields(
  a = NOTHING,
  b = NOTHING,
): { field: string; a: unknown; b: unknown }[] {
  return pairUp(cellsOf(a), cellsOf(b))
    .filter(([, x, y]) =>
      x && y ? !isSame(x.field.element, x.value, y.field.element, y.value) : !isZero((x ?? y)!),
    )
    .map(([field, x, y]) => ({ field, a: x?.value, b: y?.value }));
}
