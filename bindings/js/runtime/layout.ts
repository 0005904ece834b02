// Asks the core what a type's fields are, and where they lie.
import { type Address, type Kind, KINDS, LIST, OPTIONAL, ROUTE } from './abi.js';
import type { Boundary } from './boundary.js';
import type { Field, ScalarName } from './declaration.js';
import { readName } from './heap.js';

export type ElementLayout = { size: number } & (
  | { kind: ScalarName }
  | { kind: 'enum'; values: string[] }
  | { kind: 'struct'; fields: FieldLayout[] }
);

export interface FieldLayout extends Field {
  element: ElementLayout;
  offset: number;
  /** From the field's start to its value, past the flag of an optional field. */
  valueOffset: number;
}

export interface Layout {
  id: number;
  name: string;
  kind: Kind;
  size: number;
  base: Address;
  /** With those of its bases first. */
  fields: FieldLayout[];
}

function elementOf(boundary: Boundary, type: Address): ElementLayout {
  const { kind, size, fields } = layoutOf(boundary, type);
  if (kind === 'enum') return { kind, size, values: fields.map((value) => value.name) };
  return kind === 'struct' ? { kind, size, fields } : { kind: kind as ScalarName, size };
}

function fieldOf(boundary: Boundary, type: Address, index: number): FieldLayout {
  const words = boundary.scratch.readWords(6, (out) =>
    boundary.api.describe_field(type, index, out),
  );
  const [name, element, length, flags, offset, valueOffset] = words;
  return {
    name: readName(boundary.heap, name),
    element: element ? elementOf(boundary, element) : { kind: 'u32', size: 4 },
    length,
    list: (flags & LIST) > 0,
    optional: (flags & OPTIONAL) > 0,
    route: (flags & ROUTE) > 0,
    offset,
    valueOffset,
  };
}

export function layoutOf(boundary: Boundary, type: Address): Layout {
  const words = boundary.scratch.readWords(6, (out) => boundary.api.describe_type(type, out));
  const [name, kind, size, length, base, id] = words;
  const fields = Array.from({ length }, (_, index) => fieldOf(boundary, type, index));
  return { id, name: readName(boundary.heap, name), kind: KINDS[kind], size, base, fields };
}

/** The bytes of a field's value, without the flag of an optional field. */
export const valueSize = ({ list, length, element }: FieldLayout) =>
  list ? 8 : (length || 1) * element.size;

/** Whether some of these bytes lie in no field's value. */
export function hasPadding(size: number, fields: readonly FieldLayout[]): boolean {
  const isPadded = ({ element }: FieldLayout) =>
    element.kind === 'struct' && hasPadding(element.size, element.fields);
  return fields.some(isPadded) || fields.reduce((sum, field) => sum + valueSize(field), 0) < size;
}
