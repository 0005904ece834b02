// Which fields are lent as typed arrays, and the arrays themselves.
import type { Address } from './abi.js';
import { arrayName } from './codec.js';
import { ARRAYS, type Heap } from './heap.js';
import type { FieldLayout } from './layout.js';
import type { NumberArray } from './schema.js';

/** The type of a field's column. Only a single number, bool or enum that is always there has one. */
export function columnName({ element, optional, list, length }: FieldLayout) {
  if (optional || list || length) return undefined;
  return element.kind === 'bool' ? 'u8' : element.kind === 'enum' ? 'u32' : arrayName(element);
}

export function columnArray(field: FieldLayout) {
  const name = columnName(field);
  return name && ARRAYS[name];
}

/** Copies `count` numbers between arrays, each walked from its own start by its own step. */
export function copyStrided(
  to: NumberArray,
  toStart: number,
  toStep: number,
  from: NumberArray,
  fromStart: number,
  fromStep: number,
  count: number,
): void {
  for (let i = 0; i < count; i++) to[toStart + i * toStep] = from[fromStart + i * fromStep];
}

/** Views of `count` numbers for each field that has a column, at the address that `find` gives. */
export function columnsOf(
  heap: Heap,
  fields: FieldLayout[],
  count: number,
  find: (field: FieldLayout) => Address,
): Record<string, NumberArray> {
  const columns: Record<string, NumberArray> = {};
  for (const field of fields) {
    const Column = columnArray(field);
    if (!Column) continue;
    const at = find(field);
    columns[field.name] = new Column(heap.u8.buffer as ArrayBuffer, at, count);
  }
  return columns;
}
