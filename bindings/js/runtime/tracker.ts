// What has happened to a query since it was last looked at. src/wasm/tracker_exports.c is the other
// side of this.
import type { Address } from './abi.js';
import type { Core } from './core.js';
import type { Entity } from './schema.js';

/**
 * What has happened to a query between two reads. Apply the lists in order: a handle that has come
 * to name another entity is removed and added.
 */
export interface Changes {
  /** The entities that have left the query. */
  removed: Entity[];
  /** The entities that have joined it. */
  added: Entity[];
  /** Those that have stayed, and in which one of the query's components differs. */
  changed: Entity[];
}

/** A picture begins with the handles and the births. */
const IDENTITY_COLUMNS = 2;
const UNLIKELY_WORD = 0xffa5c3e1;

function listOf(words: Uint32Array, at: Address, count: number): Entity[] {
  const entities = new Array<Entity>(count);
  for (let i = 0; i < count; i++) entities[i] = words[(at >> 2) + i];
  return entities;
}

/**
 * Compares a query with how it was at the last read, so it is right after a restore or a rewind
 * too. It comes from {@link Query.tracker}, and is freed when nothing refers to it.
 */
export class Tracker {
  private picture = new Uint32Array();
  private rows = 0;
  private columns = 0;

  /** @internal */
  constructor(
    private readonly core: Core,
    private readonly findQuery: () => Address,
  ) {}

  /** What has changed since the last read. The first read adds every entity. */
  read(): Changes {
    const { api, heap, scratch } = this.core;
    const query = this.findQuery();
    const rows = api.query_size(query);
    const columns = api.picture_columns(query);
    if (columns !== this.columns) this.reshape(columns);
    const [oldSize, size] = [this.rows * columns, rows * columns];
    return scratch.during(() => {
      const old = scratch.alloc(4 * (oldSize + size + 2 * rows));
      const now = old + 4 * oldSize;
      const lists = now + 4 * size;
      heap.u32.set(this.picture.subarray(0, oldSize), old >> 2);
      api.take_picture(query, now, rows);
      const [removed, added, changed] = scratch.readWords(3, (counts) =>
        api.compare_pictures(old, this.rows, now, rows, columns, lists, counts),
      );
      this.keep(heap.u32.subarray(now >> 2, (now >> 2) + size), rows);
      return {
        removed: listOf(heap.u32, old, removed),
        added: listOf(heap.u32, lists, added),
        changed: listOf(heap.u32, lists + 4 * rows, changed),
      };
    });
  }

  /** A reload has changed the fields. Each entity keeps its identity, and gets values that will differ. */
  private reshape(columns: number): void {
    const identities = this.picture.subarray(0, IDENTITY_COLUMNS * this.rows);
    this.picture = new Uint32Array(columns * this.rows).fill(UNLIKELY_WORD);
    this.picture.set(identities);
    this.columns = columns;
  }

  private keep(picture: Uint32Array, rows: number): void {
    const { length } = picture;
    if (length > this.picture.length || length < this.picture.length / 4)
      this.picture = new Uint32Array(length + (length >> 3));
    this.picture.set(picture);
    this.rows = rows;
  }
}
