import { COMPONENTS } from '../../runtime/abi.js';
import type { Entity } from '../../runtime/schema.js';
import { type Cursor, repeat } from './cursor.js';
import { readPieces, type Viewers } from './records.js';
import { type OpenFile, openFile, readType, type StoredType } from './stored-types.js';
import { readCell, readValue, type Value, valueOf } from './values.js';

const INDEX_MASK = 0x3fffff;
const MAX_COMPONENTS = 256;
const MAX_POST_ID = 0x7fffffff;

/** A component or a resource. */
export interface Part {
  type: StoredType;
  value: Value;
}

/** An event that waits for a later tick. */
export interface Post {
  id: number;
  type: string;
  delay: number;
  data: Value;
}

/** Where an entity lies: its table's components, each with a column for each field. */
export interface Row {
  table: { type: StoredType; columns: unknown[][] }[];
  index: number;
}

export const componentsOf = ({ table, index }: Row): Part[] =>
  table.map(({ type, columns }) => ({
    type,
    value: valueOf(type.fields, (i) => columns[i][index]),
  }));

export const byName = (parts: Part[]): Record<string, Value> =>
  Object.fromEntries(parts.map(({ type, value }) => [type.name, value]));

/** In order of iteration. */
function readEntities(file: OpenFile): Map<Entity, Row> {
  const body: Cursor = file.body;
  const slotCount = body.count(4);
  body.expect(slotCount <= INDEX_MASK, 'it has too many entities');
  const claimed = new Uint8Array(slotCount + 1);
  const claim = () => {
    const entity = body.u32();
    const slot = entity & INDEX_MASK;
    body.expect(slot && claimed[slot] === 0, 'an entity is out of range, or there twice');
    claimed[slot] = 1;
    return entity;
  };
  body.list(4, claim); // the free slots
  body.list(4, claim); // the retired ones

  const rows = new Map<Entity, Row>();
  const tables = new Set<string>();
  for (let left = body.count(2); left > 0; left--) {
    const types = repeat(body.number(MAX_COMPONENTS), () => readType(file, COMPONENTS));
    const names = types.map(({ name }) => name).sort();
    body.expect(new Set(names).size === names.length, 'an entity has a component twice');
    const entities = body.list(4, claim);
    const key = names.join('\0');
    body.expect(entities.length && !tables.has(key), 'a table is empty, or there twice');
    tables.add(key);
    const table = types.map((type) => ({
      type,
      columns: type.fields.map((field) => entities.map(() => readCell(body, field))),
    }));
    entities.forEach((entity, index) => rows.set(entity, { table, index }));
  }
  body.expect(!claimed.includes(0, 1), 'an entity is missing');
  return rows;
}

function readReaders(file: OpenFile) {
  const { body } = file;
  const queue = () => body.list(2, () => readPieces(file, ['event', 'age', 'payload']));
  const readers = [];
  for (let index; (index = body.number());) {
    readers.push({
      system: body.text(),
      index,
      missed: body.number(Infinity),
      batchSeen: body.flag(),
      batch: queue(),
      unread: queue(),
    });
  }
  return readers;
}

function readParents(
  body: Cursor,
  size: number,
  { entities, parents }: { entities: Map<Entity, Row>; parents: Map<Entity, Entity> },
): void {
  const placed = new Set<Entity>();
  for (let left = size; left > 0; left -= 8) {
    const [child, parent] = [body.u32(), body.u32()];
    placed.add(parent);
    body.expect(
      left >= 8 && entities.has(child) && entities.has(parent) && !placed.has(child),
      'a child is out of place',
    );
    placed.add(child);
    parents.set(child, parent);
  }
}

function readPostIds(body: Cursor, size: number, posts: Post[]): void {
  body.expect(size === 4 + 4 * posts.length, 'its posts and their ids differ in number');
  body.u32(); // the last id given
  const taken = new Set<number>();
  for (const post of posts) {
    const id = (post.id = body.u32());
    body.expect(id && id <= MAX_POST_ID && !taken.has(id), "a post's id is wrong");
    taken.add(id);
  }
}

function readRevealed(
  file: OpenFile,
  size: number,
  { entities, revealed }: { entities: Map<Entity, Row>; revealed: Map<Entity, Viewers> },
): void {
  for (let left = size; left > 0; left -= 12) {
    const { entity, viewers } = readPieces(file, ['entity', 'viewers']);
    file.body.expect(left >= 12 && entities.has(entity), 'it reveals an entity that is not alive');
    revealed.set(entity, viewers);
  }
}

/** The way back to the choice, which may follow it, is passed over. */
function readWaiting(file: OpenFile, size: number) {
  const body: Cursor = file.body;
  const end = body.left - size;
  const { type, sender } = readPieces(file, ['event', 'sender']);
  body.expect(sender !== undefined && body.left >= end, 'its choice is out of place');
  body.take(body.left - end);
  return { player: sender, request: type };
}

export type ParsedSnapshot = ReturnType<typeof parseSnapshot>;

export function parseSnapshot(bytes: Uint8Array) {
  const file = openFile(bytes, 'snapshot');
  const body: Cursor = file.body;
  const snapshot = {
    tick: body.u32(),
    position: body.u64(),
    random: body.flag() ? body.hex() : undefined,
    entities: readEntities(file),
    resources: file.types
      .filter(({ kind }) => kind === 'resource')
      .map((type): Part => ({ type, value: readValue(body, type.fields) })),
    latest: body.list(2, () => readPieces(file, ['event', 'perKey', 'payload'])),
    posts: body
      .list(2, () => readPieces(file, ['event', 'delay', 'payload']))
      .map((post, index): Post => ({ id: index + 1, ...post })),
    readers: readReaders(file),
    /** By child, with siblings in their order. */
    parents: new Map<Entity, Entity>(),
    revealed: new Map<Entity, Viewers>(),
    waiting: undefined as { player: number; request: string } | undefined,
  };
  while (file.version > 1 && body.left) {
    const tag = body.text();
    const size = body.u32();
    if (tag === 'parents') readParents(body, size, snapshot);
    else if (tag === 'post ids' && size) readPostIds(body, size, snapshot.posts);
    else if (tag === 'revealed') readRevealed(file, size, snapshot);
    else if (tag === 'waiting' && size) snapshot.waiting = readWaiting(file, size);
    else body.take(size);
  }
  body.expect(!body.left, 'bytes follow its end');
  return snapshot;
}
