// Converts one field between JS and the world's memory, checking all that goes in.
import type { Address } from './abi.js';
import { isRecord } from './arguments.js';
import type { Boundary } from './boundary.js';
import { fail, show } from './error.js';
import { ARRAYS, type Heap, readText } from './heap.js';
import { type ElementLayout, type FieldLayout, valueSize } from './layout.js';
import type { ErrorCode } from './prebuilt.js';
import { isInstance } from './slips.js';

export interface Codec {
  read(at: Address): unknown;
  /** Strings and lists go on the scratch stack. */
  write(at: Address, value: unknown): void;
}

/** Which value this is, for messages: the type, and the path to a field within it. */
export interface Place {
  owner: string;
  path: string;
}

export function misfit({ owner, path }: Place, wanted: string, value: unknown): never {
  const what = path ? `In '${owner}', '${path}'` : `The value of '${owner}'`;
  const found = value === undefined ? 'but it is missing' : `not ${show(value)}`;
  return fail('INVALID_VALUE', `${what} must be ${wanted}, ${found}.`);
}

/** The array that holds a numeric element, or undefined for any other. */
export function arrayName({ kind }: ElementLayout): keyof typeof ARRAYS | undefined {
  return kind === 'entity' ? 'u32' : kind in ARRAYS ? (kind as keyof typeof ARRAYS) : undefined;
}

/** The least and greatest value of an integer element. */
export function rangeOf({ kind, size }: ElementLayout): [number, number] {
  const count = 2 ** (size * 8);
  return kind[0] === 'i' ? [-count / 2, count / 2 - 1] : [0, count - 1];
}

function numberCodec({ heap }: Boundary, element: ElementLayout, place: Place): Codec {
  const name = arrayName(element)!;
  const shift = Math.log2(element.size);
  const isFloat = name[0] === 'f';
  const [min, max] = isFloat ? [-Infinity, Infinity] : rangeOf(element);
  const wanted = isFloat
    ? 'a number'
    : element.kind === 'entity'
      ? 'an entity'
      : `an integer from ${min} to ${max}`;
  return {
    read: (at) => heap[name][at >> shift],
    write(at, value) {
      const fits = typeof value === 'number' && value >= min && value <= max;
      if (!fits || !(isFloat || Number.isInteger(value))) misfit(place, wanted, value);
      heap[name][at >> shift] = value;
    },
  };
}

function elementCodec(boundary: Boundary, element: ElementLayout, place: Place): Codec {
  const { heap, scratch } = boundary;
  switch (element.kind) {
    case 'bool':
      return {
        read: (at) => heap.u8[at] !== 0,
        write(at, value) {
          heap.u8[at] = typeof value === 'boolean' ? +value : misfit(place, 'true or false', value);
        },
      };
    case 'string':
      return {
        read: (at) => readText(heap, heap.u32[at >> 2], heap.u32[(at >> 2) + 1]),
        write(at, value) {
          if (typeof value !== 'string') misfit(place, 'a string', value);
          if (!value.isWellFormed()) misfit(place, 'a string with no lone surrogate', value);
          scratch.putText(at, value);
        },
      };
    case 'enum': {
      const { values } = element;
      return {
        read: (at) => values[heap.u32[at >> 2]] ?? values[0],
        write(at, value) {
          const index = values.indexOf(value as string);
          if (index < 0) misfit(place, `one of ${values.map(show).join(', ')}`, value);
          heap.u32[at >> 2] = index;
        },
      };
    }
    case 'struct':
      return new StructCodec(boundary, element.fields, place);
    default:
      return numberCodec(boundary, element, place);
  }
}

function arrayCodec(
  boundary: Boundary,
  { element, length: fixed }: FieldLayout,
  place: Place,
): Codec {
  const { heap, scratch } = boundary;
  const item = elementCodec(boundary, element, { ...place, path: `${place.path}[]` });
  return {
    read(at) {
      const start = fixed ? at : heap.u32[at >> 2];
      const length = fixed || heap.u32[(at >> 2) + 1];
      const items = [];
      for (let i = 0; i < length; i++) items.push(item.read(start + i * element.size));
      return items;
    },
    write(at, value) {
      const items = value as ArrayLike<unknown>;
      const length = Array.isArray(value) || ArrayBuffer.isView(value) ? items.length : undefined;
      if (length === undefined || (fixed && length !== fixed)) {
        misfit(place, fixed ? `an array of length ${fixed}` : 'an array', value);
      }
      const start = fixed
        ? at
        : scratch[element.kind === 'struct' ? 'zeroed' : 'alloc'](length * element.size);
      if (!fixed) scratch.putSpan(at, start, length);
      for (let i = 0; i < length; i++) item.write(start + i * element.size, items[i]);
    },
  };
}

function fieldCodec(boundary: Boundary, field: FieldLayout, place: Place): Codec {
  const { heap } = boundary;
  const isArray = field.list || field.length;
  const inner = isArray
    ? arrayCodec(boundary, field, place)
    : elementCodec(boundary, field.element, place);
  if (!field.optional) return inner;
  const size = field.valueOffset + valueSize(field);
  return {
    read: (at) => (heap.u8[at] ? inner.read(at + field.valueOffset) : undefined),
    write(at, value) {
      heap.u8.fill(0, at, at + size);
      if (value === undefined) return;
      heap.u8[at] = 1;
      inner.write(at + field.valueOffset, value);
    },
  };
}

/** How a field is read and written with no call to its codec, if it is a common kind of number. */
const [OTHER, I32, U32, F32, F64] = [0, 1, 2, 3, 4];
const FAST_PATHS: Partial<Record<string, number>> = {
  i32: I32,
  u32: U32,
  entity: U32,
  f32: F32,
  f64: F64,
};

interface Member {
  name: string;
  offset: number;
  way: number;
  codec: Codec;
}

function readMember(heap: Heap, { offset, way, codec }: Member, start: Address): unknown {
  const at = start + offset;
  if (way === I32) return heap.i32[at >> 2];
  if (way === U32) return heap.u32[at >> 2];
  if (way === F32) return heap.f32[at >> 2];
  return way === F64 ? heap.f64[at >> 3] : codec.read(at);
}

function writeMember(
  heap: Heap,
  { offset, way, codec }: Member,
  start: Address,
  value: unknown,
): void {
  const at = start + offset;
  if (typeof value !== 'number') codec.write(at, value);
  else if (way === I32 && (value | 0) === value) heap.i32[at >> 2] = value;
  else if (way === U32 && value >>> 0 === value) heap.u32[at >> 2] = value;
  else if (way === F32 && value === value) heap.f32[at >> 2] = value;
  else if (way === F64 && value === value) heap.f64[at >> 3] = value;
  else codec.write(at, value);
}

export class StructCodec implements Codec {
  readonly codecs: Codec[];
  private readonly members: Member[];
  private readonly indices: Map<string, number>;
  /** A value to copy, which has every field. Absent if some are optional. */
  private readonly blank: Record<string, unknown> | undefined;
  private readonly heap: Heap;

  constructor(
    boundary: Boundary,
    readonly fields: FieldLayout[],
    private readonly place: Place,
  ) {
    const prefix = place.path && `${place.path}.`;
    this.heap = boundary.heap;
    this.codecs = fields.map((field) =>
      fieldCodec(boundary, field, { ...place, path: prefix + field.name }),
    );
    const blank = Object.fromEntries(fields.map(({ name }) => [name, 0]));
    // A string that has been a key is interned, and compares with other keys by address.
    const keys = new Map(Object.keys(blank).map((key) => [key, key]));
    this.members = fields.map(({ name, offset, element, optional, list, length }, i) => {
      const way = (!optional && !list && !length && FAST_PATHS[element.kind]) || OTHER;
      return { name: keys.get(name)!, offset, way, codec: this.codecs[i] };
    });
    this.indices = new Map(fields.map((field, index) => [field.name, index]));
    this.blank = fields.some((field) => field.optional) ? undefined : blank;
  }

  read(at: Address): Record<string, unknown> {
    const { heap, members, blank } = this;
    const count = members.length;
    const value = blank ? { ...blank } : {};
    let next = 0;
    if (blank) {
      // An engine learns which key each line stores, and cannot where one line stores them all.
      if (count > 0) value[members[0].name] = readMember(heap, members[0], at);
      if (count > 1) value[members[1].name] = readMember(heap, members[1], at);
      if (count > 2) value[members[2].name] = readMember(heap, members[2], at);
      if (count > 3) value[members[3].name] = readMember(heap, members[3], at);
      next = 4;
    }
    for (; next < count; next++) {
      const member = readMember(heap, members[next], at);
      if (member !== undefined) value[members[next].name] = member;
    }
    return value;
  }

  write(at: Address, value: unknown): void {
    if (this.writeKeys(at, value, 0) < this.members.length)
      this.writeRest(at, value as object, 0, true);
  }

  /** Writes only the fields that `value` has. Sets a byte for each at `given`, if any. */
  writeGiven(at: Address, value: unknown, given: Address): void {
    if (this.writeKeys(at, value, given) < this.members.length)
      this.writeRest(at, value as object, given, false);
  }

  /** Refuses a key that is no field, unless a class keeps it for itself: `_x`, or its prototype's. */
  checkKey(value: object, key: string): number {
    const isInternal = key[0] === '_' || !Object.hasOwn(value, key);
    return isInternal && !this.indices.has(key) && isInstance(value) ? -1 : this.indexOf(key);
  }

  /** Returns how many fields it has written. */
  private writeKeys(at: Address, value: unknown, given: Address): number {
    if (!isRecord(value)) misfit(this.place, 'an object', value);
    const { heap, members } = this;
    let count = 0;
    for (const key in value) {
      const index =
        count < members.length && members[count].name === key ? count : this.checkKey(value, key);
      if (index < 0) continue;
      writeMember(heap, members[index], at, value[key]);
      if (given) heap.u8[given + index] = 1;
      count++;
    }
    return count;
  }

  private writeRest(at: Address, value: object, given: Address, all: boolean): void {
    for (let index = 0; index < this.members.length; index++) {
      const { name, offset, codec } = this.members[index];
      if (!all && !(name in value)) continue;
      if (Object.prototype.propertyIsEnumerable.call(value, name)) continue;
      // A getter gives a field, but what every object inherits does not.
      const member: unknown = name in Object.prototype ? undefined : value[name as keyof object];
      if (!all && (member === undefined || typeof member === 'function')) continue;
      codec.write(at + offset, member);
      if (given) this.heap.u8[given + index] = 1;
    }
  }

  indexOf(name: string, code: ErrorCode = 'INVALID_VALUE'): number {
    const index = this.indices.get(name);
    if (index !== undefined) return index;
    const { owner, path } = this.place;
    const known = this.fields.map((field) => field.name).join(', ') || 'none';
    const what = path ? `In '${owner}', '${path}'` : `'${owner}'`;
    return fail(code, `${what} has no field '${String(name)}'. Its fields are: ${known}.`);
  }
}
