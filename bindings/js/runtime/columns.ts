// Which fields are lent as typed arrays, and the arrays themselves.
import type { Address } from './abi.js';
import { arrayName } from './codec.js';
import { ARRAYS, type Heap } from './heap.js';
import type { FieldLayout } from './layout.js';
import type { NumberArray } from './schema.js';

/** The class of a field's column. Only a single number, bool or enum that is always there has one. */
export function columnArray({ element, optional, list, length }: FieldLayout) {
  const name =
    element.kind === 'bool' ? 'u8' : element.kind === 'enum' ? 'u32' : arrayName(element);
  return name && !optional && !list && !length ? ARRAYS[name] : undefined;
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
