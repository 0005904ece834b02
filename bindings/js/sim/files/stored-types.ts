// A file's table of types, which lets it be read with no schema.
import { type Kind, KINDS, LIST, OPTIONAL } from '../../runtime/abi.js';
import type { Element, Field } from '../../runtime/declaration.js';
import { decodeText } from '../../runtime/heap.js';
import { type Cursor, repeat } from './cursor.js';
import { type Format, openFrame } from './frame.js';

export interface StoredType {
  name: string;
  kind: Kind;
  /** Of a subtype, the nearest first. Format 1 names none. */
  bases: string[];
  fields: readonly Field[];
}

export interface OpenFile {
  format: Format;
  version: number;
  body: Cursor;
  types: StoredType[];
  /** The game's own: parsed if it is JSON, or else its text. */
  metadata: unknown;
}

const MAX_NAME = 255;
const MAX_FIELDS = 1024;
const MAX_LENGTH = 65536;
const MAX_LEVEL = 9;
/** In place of a kind, before the name of each base. */
const BASE_FOLLOWS = 18;

function readName(table: Cursor): string {
  const bytes = table.block();
  table.expect(bytes.length && bytes.length <= MAX_NAME && !bytes.includes(0), 'a name is not one');
  return decodeText(bytes);
}

function readMembers<Member>(table: Cursor, level: number, read: (name: string) => Member) {
  const count = table.count(2);
  table.expect(count <= MAX_FIELDS && level <= MAX_LEVEL, 'a type is past the limits');
  const names = new Set<string>();
  return repeat(count, () => {
    const name = readName(table);
    table.expect(!names.has(name), 'a type has a name twice');
    names.add(name);
    return read(name);
  });
}

function readElement(table: Cursor, level: number): Element {
  const kind = KINDS[table.number(KINDS.indexOf('struct'))] as Element['kind'];
  if (kind === 'struct') return { kind, fields: readFields(table, level) };
  if (kind !== 'enum') return { kind };
  const values = readMembers(table, level, (name) => name);
  table.expect(values.length, 'a type is past the limits');
  return { kind, values };
}

function readFields(table: Cursor, level: number): Field[] {
  return readMembers(table, level, (name) => {
    const form = table.number(MAX_LENGTH * 4 + OPTIONAL + LIST);
    const element = readElement(table, level + 1);
    return {
      name,
      element,
      length: form >> 2,
      list: !!(form & LIST),
      optional: !!(form & OPTIONAL),
    };
  });
}

function readEntry(table: Cursor, version: number): StoredType {
  const name = readName(table);
  const lastKind = KINDS.indexOf('request');
  const bases = [];
  let kind;
  while ((kind = table.number(version > 1 ? BASE_FOLLOWS : lastKind)) === BASE_FOLLOWS) {
    bases.push(readName(table));
  }
  table.expect(kind > KINDS.indexOf('struct') && kind <= lastKind, 'a type is of no kind');
  return { name, kind: KINDS[kind], bases, fields: readFields(table, 0) };
}

function parseMetadata(table: Cursor): unknown {
  const bytes = table.block();
  table.expect(bytes.length, 'bytes follow its types');
  const text = decodeText(bytes);
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export function openFile(bytes: Uint8Array, format: Format): OpenFile {
  const { version, body, ...frame } = openFrame(bytes, format);
  const table: Cursor = frame.table;
  const types = table.list(4, () => readEntry(table, version));
  const metadata = version > 1 && table.left ? parseMetadata(table) : undefined;
  table.expect(!table.left, 'bytes follow its types');
  return { format, version, body, types, metadata };
}

/** Reads a place in the table, where there must be a type of one of a set of kinds. */
export function readType(file: OpenFile, kinds: number): StoredType {
  const type = file.types.at(file.body.number());
  file.body.expect(type && kinds & (1 << KINDS.indexOf(type.kind)), 'it names a wrong type');
  return type;
}
