import { type Address, COMPONENTS } from './abi.js';
import { checkArray, checkFunction, checkOptions, isEntity } from './arguments.js';
import { columnsOf } from './columns.js';
import type { Core } from './core.js';
import type { FieldLayout } from './layout.js';
import type { Columns, ComponentName, Entity, Schema } from './schema.js';
import { checkRuns } from './slips.js';
import { Tracker } from './tracker.js';
import type { ValueType } from './value-type.js';

/** Which entities a query holds, by the names of components. */
export interface QueryOptions<
  Name extends string = string,
  Required extends Name = Name,
  AnyOf extends Name = Name,
> {
  /** An entity must have all of these. */
  required?: readonly Required[];
  /** An entity must have none of these. */
  excluded?: readonly Name[];
  /** An entity must have at least one of these, if any is listed. */
  anyOf?: readonly AnyOf[];
}

/**
 * Rows of entities that have the same components. Each `required` or `anyOf` component has a typed
 * array for each numeric field, as in `chunk.Position.x[row]`. An `anyOf` component is undefined in
 * a chunk that lacks it.
 */
export type Chunk<S extends Schema, Required extends string, AnyOf extends string> = {
  /** How many rows there are. */
  readonly count: number;
  /**
   * The entity of each row. It reads 0 once that has despawned, or has gained or lost a component.
   */
  readonly entities: Uint32Array;
} & { readonly [Name in Required]: Readonly<Columns<S, Name>> } & {
  readonly [Name in AnyOf]?: Readonly<Columns<S, Name>>;
};

/** The three lists of a query, on the scratch stack. */
export function encodeQuery(
  { scratch, types }: Core,
  options: QueryOptions,
): [Address, Address, Address] {
  const {
    required = [],
    excluded = [],
    anyOf = [],
  } = checkOptions('A query', options, ['required', 'excluded', 'anyOf']);
  const encode = (names: readonly string[]) => {
    const listed = checkArray('Each part of a query', names);
    return scratch.words([...listed.map((name) => types.declared(name, COMPONENTS).address), 0]);
  };
  return [encode(required), encode(excluded), encode(anyOf)];
}

interface LentChunk {
  table: Address;
  row: number;
  chunk: { count: number; entities: Uint32Array };
}

/**
 * The entities that have certain components, from {@link World.query} or {@link System.entities}.
 * It is live: make it once, and keep it.
 */
export class Query<
  S extends Schema = Schema,
  Required extends string = ComponentName<S>,
  AnyOf extends string = never,
> implements Iterable<Entity> {
  private readonly options: QueryOptions | undefined;
  private found: Address = 0;
  private foundAt = -1;
  private lent: ValueType[] = [];
  /** The chunks of the last loop. The next is mostly the same, and then allocates nothing. */
  private readonly chunkCache: LentChunk[] = [];

  /** @internal With no options, it holds nothing. */
  constructor(
    private readonly core: Core,
    options?: QueryOptions,
  ) {
    this.options = options;
    void this.address;
    // The caller may go on to change its own lists.
    this.options = options && {
      required: options.required?.slice(),
      excluded: options.excluded?.slice(),
      anyOf: options.anyOf?.slice(),
    };
  }

  /** A rewind may take C's query away, so it is found again after each. */
  private get address(): Address {
    const { core, options } = this;
    if (!options || this.foundAt === core.rewindCount) return this.found;
    this.found = core.scratch.during(() => core.api.query(...encodeQuery(core, options)));
    const names = [...(options.required ?? []), ...(options.anyOf ?? [])];
    this.lent = names.map((name) => core.types.declared(name, COMPONENTS));
    this.chunkCache.length = 0;
    this.foundAt = core.rewindCount;
    return this.found;
  }

  /** How many entities match now. */
  get size(): number {
    return this.core.api.query_size(this.address);
  }

  /** Whether an entity matches now. */
  has(entity: Entity): boolean {
    return isEntity(entity) && this.core.api.query_has(this.address, entity) === 1;
  }

  /**
   * Visits each entity that matched at the start and still does, once. So the loop may spawn,
   * despawn and change components.
   */
  *[Symbol.iterator](): Iterator<Entity> {
    const {
      core: { api, heap, scratch },
      size,
    } = this;
    if (size === 0) return;
    const entities = scratch.during(() => {
      const out = scratch.alloc(size * 4);
      api.list_entities(this.address, out);
      return heap.u32.slice(out >> 2, (out >> 2) + size);
    });
    for (const entity of entities) if (api.query_has(this.address, entity)) yield entity;
  }

  /**
   * Calls `visit` for each chunk, and lends it the numeric fields as typed arrays over the world's
   * own memory, which last for the call. A `bool` is 0 or 1, and an enum the index of its value.
   */
  chunks(
    visit: (chunk: Chunk<S, Required, AnyOf>) => void,
    options: {
      /** Promises not to write to the arrays, which saves a simulation looking for changes. */
      readOnly?: boolean;
    } = {},
  ): void {
    checkFunction('The argument of chunks', visit);
    checkRuns(this.core, 'The argument of chunks', visit);
    const { readOnly } = checkOptions('chunks', options, ['readOnly']);
    const { api, refs } = this.core;
    let thrown: { error: unknown } | undefined;
    let index = 0;
    const call = (chunk: Address, count: number) => {
      try {
        visit(this.chunkAt(index++, chunk, count) as Chunk<S, Required, AnyOf>);
      } catch (error) {
        thrown = { error };
      }
      return !thrown;
    };
    refs.lend({ call }, (ref) => api.chunks(this.address, ref, Boolean(readOnly)));
    if (thrown) throw thrown.error;
  }

  /** Follows which entities join, leave and change, for a renderer. */
  tracker(): Tracker {
    return new Tracker(this.core, () => this.address);
  }

  private chunkAt(index: number, at: Address, count: number): object {
    const { api } = this.core;
    const start = api.chunk_entities(at);
    const table = api.chunk_table(at);
    const row = api.chunk_row(at);
    const last = this.chunkCache[index];
    const rows = last?.chunk.entities;
    if (
      rows?.byteOffset === start &&
      rows.length === count &&
      last.table === table &&
      last.row === row
    ) {
      return last.chunk;
    }
    const chunk = this.makeChunk(at, start, count);
    this.chunkCache[index] = { table, row, chunk };
    return chunk;
  }

  private makeChunk(at: Address, start: Address, count: number): LentChunk['chunk'] {
    const { core } = this;
    const { api } = core;
    const components = this.lent.map((type) => {
      const find = ({ offset }: FieldLayout) => api.chunk_column(at, type.address, offset);
      return [
        type.name,
        api.chunk_has(at, type.address)
          ? Object.freeze(columnsOf(core.heap, type.layout.fields, count, find))
          : undefined,
      ] as const;
    });
    const entities = new Uint32Array(core.heap.u8.buffer, start, count);
    return Object.freeze({ count, entities, ...Object.fromEntries(components) });
  }
}
