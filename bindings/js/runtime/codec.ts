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

/** A string that has been a key is interned, and compares with others by address. */
const intern = (text: string) => Object.keys({ [text]: 0 })[0];

/** In the order of ARRAYS. A switch on these is quick, where `heap[name]` would see every array. */
const [I8, I16, I32, U8, U16, U32, F32, F64, OTHER] = [0, 1, 2, 3, 4, 5, 6, 7, 8];

const wayOf = (element: ElementLayout) =>
  arrayName(element) ? Object.keys(ARRAYS).indexOf(arrayName(element)!) : OTHER;

function readNumber(heap: Heap, way: number, at: Address): number {
  if (way === F32) return heap.f32[at >> 2];
  if (way === I32) return heap.i32[at >> 2];
  if (way === U32) return heap.u32[at >> 2];
  if (way === F64) return heap.f64[at >> 3];
  if (way === U8) return heap.u8[at];
  if (way === U16) return heap.u16[at >> 1];
  return way === I8 ? heap.i8[at] : heap.i16[at >> 1];
}

/** Returns false if the value does not fit. */
function writeNumber(heap: Heap, way: number, at: Address, value: unknown): boolean {
  if (typeof value !== 'number') return false;
  if (way === F32 && value === value) heap.f32[at >> 2] = value;
  else if (way === I32 && (value | 0) === value) heap.i32[at >> 2] = value;
  else if (way === U32 && value >>> 0 === value) heap.u32[at >> 2] = value;
  else if (way === F64 && value === value) heap.f64[at >> 3] = value;
  else if (way === U8 && (value & 0xff) === value) heap.u8[at] = value;
  else if (way === U16 && (value & 0xffff) === value) heap.u16[at >> 1] = value;
  else if (way === I16 && (value << 16) >> 16 === value) heap.i16[at >> 1] = value;
  else if (way === I8 && (value << 24) >> 24 === value) heap.i8[at] = value;
  else return false;
  return true;
}

function numberCodec({ heap }: Boundary, element: ElementLayout, place: Place): Codec {
  const way = wayOf(element);
  const wanted =
    way >= F32
      ? 'a number'
      : element.kind === 'entity'
        ? 'an entity'
        : `an integer from ${rangeOf(element).join(' to ')}`;
  return {
    read: (at) => readNumber(heap, way, at),
    write(at, value) {
      if (!writeNumber(heap, way, at, value)) misfit(place, wanted, value);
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
          if (scratch.putAscii(at, value)) return;
          if (!value.isWellFormed()) misfit(place, 'a string with no lone surrogate', value);
          scratch.putText(at, value);
        },
      };
    case 'enum': {
      const values = element.values.map(intern);
      return {
        read: (at) => values[heap.u32[at >> 2]] ?? values[0],
        write(at, value) {
          let index = 0;
          while (index < values.length && values[index] !== value) index++;
          if (index === values.length)
            misfit(place, `one of ${values.map(show).join(', ')}`, value);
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
      const { u8 } = heap;
      for (let i = 0; i < size; i++) u8[at + i] = 0;
      if (value === undefined) return;
      heap.u8[at] = 1;
      inner.write(at + field.valueOffset, value);
    },
  };
}

interface Member {
  name: string;
  offset: number;
  /** OTHER, unless it is a plain number, which needs no call to its codec. */
  way: number;
  codec: Codec;
}

/** It makes what `{}` does, but an engine learns how many fields to leave room for. */
function plainClass(): new () => Record<string, unknown> {
  function Object() {}
  Object.prototype = globalThis.Object.prototype;
  return Object as never;
}

export class StructCodec implements Codec {
  readonly codecs: Codec[];
  private readonly members: Member[];
  private readonly indices: Map<string, number>;
  private readonly heap: Heap;
  private readonly Value = plainClass();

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
    this.members = fields.map(({ name, offset, element, optional, list, length }, i) => {
      const way = optional || list || length ? OTHER : wayOf(element);
      return { name: intern(name), offset, way, codec: this.codecs[i] };
    });
    this.indices = new Map(fields.map((field, index) => [field.name, index]));
  }

  read(at: Address): Record<string, unknown> {
    const { heap, members } = this;
    const value = new this.Value();
    for (let i = 0; i < members.length; i++) {
      const { name, offset, way, codec } = members[i];
      const member = way === OTHER ? codec.read(at + offset) : readNumber(heap, way, at + offset);
      if (member !== undefined) value[name] = member;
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
      const { offset, way, codec } = members[index];
      const member = value[key];
      if (way === OTHER || !writeNumber(heap, way, at + offset, member))
        codec.write(at + offset, member);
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
