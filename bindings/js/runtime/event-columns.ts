// Turns payloads that lie one after another into an array for each field.
import type { Address } from './abi.js';
import { columnArray, columnName, copyStrided } from './columns.js';
import { fail } from './error.js';
import type { Heap } from './heap.js';
import type { FieldLayout } from './layout.js';
import type { NumberArray } from './schema.js';
import type { ValueType } from './value-type.js';

const MIN_CAPACITY = 256;
/** A game's counts mostly keep to a narrow range, so the views for each are worth keeping. */
const KEPT_VIEWS = 512;

type Columns = Readonly<Record<string, NumberArray | number>>;

/** The same for every field of four bytes, which keeps this loop to one type of array. */
function gatherWords(
  to: Int32Array,
  row: number,
  from: Int32Array,
  at: number,
  step: number,
  count: number,
): void {
  for (const end = row + count; row < end; row++, at += step) to[row] = from[at];
}

/** The arrays are JS's own, so one that is kept too long can never reach the world's memory. */
export class EventColumns {
  private readonly fields: FieldLayout[];
  private stores: NumberArray[] = [];
  /** The same memory, for the fields of four bytes. */
  private words: (Int32Array | undefined)[] = [];
  private capacity = -1;
  private readonly views = new Map<number, Columns>();

  constructor(
    private readonly heap: Heap,
    readonly type: ValueType,
  ) {
    const { name, layout } = type;
    this.fields = layout.fields.filter(columnArray);
    if (this.fields.some((field) => field.name === 'count')) {
      fail('INVALID_ARGUMENT', `In '${name}', 'count' would hide the count of rows. Use read.`);
    }
  }

  /** Makes room for `count` rows, and gives the arrays that `fill` then writes to. */
  columnsFor(count: number): Columns {
    const wanted = Math.max(MIN_CAPACITY, Math.ceil(count * 1.25));
    if (count > this.capacity || this.capacity > 4 * wanted) this.allocate(wanted);
    return this.views.get(count) ?? this.addViews(count);
  }

  /** Copies `length` payloads that are `stride` bytes apart. */
  fill(row: number, at: Address, length: number, stride: number): void {
    const { fields, heap, stores, words } = this;
    for (let i = 0; i < fields.length; i++) {
      const start = at + fields[i].offset;
      const { size } = fields[i].element;
      const to = words[i];
      if (to) gatherWords(to, row, heap.i32, start >> 2, stride >> 2, length);
      else
        copyStrided(
          stores[i],
          row,
          1,
          heap[columnName(fields[i])!],
          start / size,
          stride / size,
          length,
        );
    }
  }

  private allocate(capacity: number): void {
    this.capacity = capacity;
    this.stores = this.fields.map((field) => new (columnArray(field)!)(capacity));
    this.words = this.stores.map((store) =>
      store.BYTES_PER_ELEMENT === 4 ? new Int32Array(store.buffer) : undefined,
    );
    this.views.clear();
  }

  private addViews(count: number): Columns {
    const columns: Record<string, NumberArray | number> = { count };
    this.fields.forEach(({ name }, i) => (columns[name] = this.stores[i].subarray(0, count)));
    if (this.views.size === KEPT_VIEWS) this.views.clear();
    this.views.set(count, Object.freeze(columns));
    return columns;
  }
}
