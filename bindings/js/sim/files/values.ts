// Values in a file, as the same plain data that a world gives.
import type { Element, Field } from '../../runtime/declaration.js';
import { type Cursor, repeat } from './cursor.js';

export type Value = Record<string, unknown>;

function readElement(body: Cursor, element: Element): unknown {
  const { view } = body;
  switch (element.kind) {
    case 'bool':
      return body.flag();
    case 'i8':
      return view.getInt8(body.take(1));
    case 'i16':
      return view.getInt16(body.take(2), true);
    case 'i32':
      return view.getInt32(body.take(4), true);
    case 'u8':
      return view.getUint8(body.take(1));
    case 'u16':
      return view.getUint16(body.take(2), true);
    case 'u32':
    case 'entity':
      return body.u32();
    case 'f32':
      return view.getFloat32(body.take(4), true);
    case 'f64':
      return view.getFloat64(body.take(8), true);
    case 'string':
      return body.text();
    case 'enum':
      return element.values[body.number(element.values.length - 1)];
    case 'struct':
      if (element.fields.length === 0) body.number(0);
      return readValue(body, element.fields);
  }
}

/** An optional field that is absent gives undefined. */
export function readCell(body: Cursor, { element, length, list, optional }: Field): unknown {
  if (optional && !body.flag()) return undefined;
  if (!list && !length) return readElement(body, element);
  return repeat(list ? body.count(1) : length!, () => readElement(body, element));
}

/** Unlike assignment, `fromEntries` makes an ordinary property of `__proto__`. */
export function valueOf(fields: readonly Field[], cell: (index: number) => unknown): Value {
  const entries = fields.map(({ name }, index) => [name, cell(index)] as const);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

export const readValue = (body: Cursor, fields: readonly Field[]): Value =>
  valueOf(fields, (index) => readCell(body, fields[index]));
