// Turns payloads that lie one after another into an array for each field.
import type { Address } from './abi.js';
import { columnArray, columnName, copyStrided } from './columns.js';
import { fail } from './error.js';
import type { Heap } from './heap.js';
import type { FieldLayout } from './layout.js';
import type { NumberArray } from './schema.js';
import type { ValueType } from './value-type.js';

const MIN_CAPACITY = 256;

/** The arrays are JS's own, so one that is kept too long can never reach the world's memory. */
export class EventColumns {
  columns: Record<string, NumberArray | number> = { count: -1 };
  private readonly fields: FieldLayout[];
  private stores: NumberArray[] = [];
  private capacity = -1;

  constructor(
    private readonly heap: Heap,
    { name, layout }: ValueType,
  ) {
    this.fields = layout.fields.filter(columnArray);
    if (this.fields.some((field) => field.name === 'count')) {
      fail('INVALID_ARGUMENT', `In '${name}', 'count' would hide the count of rows. Use read.`);
    }
  }

  /** Allocates nothing if the count is the same as last time. */
  resize(count: number): void {
    if (count === this.columns.count) return;
    const wanted = Math.max(MIN_CAPACITY, Math.ceil(count * 1.25));
    if (count > this.capacity || this.capacity > 4 * wanted) {
      this.capacity = wanted;
      this.stores = this.fields.map((field) => new (columnArray(field)!)(wanted));
    }
    const columns: typeof this.columns = { count };
    this.fields.forEach(({ name }, i) => (columns[name] = this.stores[i].subarray(0, count)));
    this.columns = Object.freeze(columns);
  }

  /** Copies `length` payloads that are `stride` bytes apart. */
  fill(row: number, at: Address, length: number, stride: number): void {
    const { fields, heap, stores } = this;
    for (let i = 0; i < fields.length; i++) {
      const { offset, element } = fields[i];
      const from = heap[columnName(fields[i])!];
      const { size } = element;
      copyStrided(stores[i], row, 1, from, (at + offset) / size, stride / size, length);
    }
  }
}
