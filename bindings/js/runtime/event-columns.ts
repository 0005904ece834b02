// Gives the events that a reader has read as an array for each field.
import type { Address } from './abi.js';
import type { Boundary } from './boundary.js';
import { columnArray } from './columns.js';
import { fail } from './error.js';
import type { FieldLayout } from './layout.js';
import type { NumberArray } from './schema.js';
import type { ValueType } from './value-type.js';

/** How many rows C gathers at a time. Whole blocks are copied, as a shorter view would be garbage. */
const BLOCK = 512;
/** A game's counts mostly keep to a narrow range, so the views for each are worth keeping. */
const KEPT_VIEWS = 512;

type Columns = Readonly<Record<string, NumberArray | number>>;

/** The arrays are JS's own, so one that is kept too long can never reach the world's memory. */
export class EventColumns {
  private readonly fields: FieldLayout[];
  private stores: NumberArray[] = [];
  /** For each field, the block on the scratch stack. */
  private readonly blocks: (NumberArray | undefined)[] = [];
  private capacity = -1;
  private readonly views = new Map<number, Columns>();

  constructor(
    private readonly boundary: Boundary,
    readonly type: ValueType,
  ) {
    const { name, layout } = type;
    this.fields = layout.fields.filter(columnArray);
    if (this.fields.some((field) => field.name === 'count')) {
      fail('INVALID_ARGUMENT', `In '${name}', 'count' would hide the count of rows. Use read.`);
    }
  }

  /** The `count` events that the reader of this node has just read. */
  gather(node: Address, count: number): Columns {
    const wanted = BLOCK * Math.ceil((count * 1.25 + 1) / BLOCK);
    if (count > this.capacity || this.capacity > 4 * wanted) this.allocate(wanted);
    const { api, scratch } = this.boundary;
    const { top } = scratch;
    const out = scratch.alloc(8 * BLOCK);
    for (let row = 0; row < count; row += BLOCK) {
      for (let i = 0; i < this.fields.length; i++) {
        const { offset, element } = this.fields[i];
        api.gather_column(node, offset, element.size, row, Math.min(count, row + BLOCK), out);
        this.stores[i].set(this.blockAt(out, i), row);
      }
    }
    scratch.release(top);
    return this.views.get(count) ?? this.addViews(count);
  }

  private blockAt(at: Address, index: number): NumberArray {
    const block = this.blocks[index];
    if (block?.byteOffset === at) return block;
    const Column = columnArray(this.fields[index])!;
    return (this.blocks[index] = new Column(
      this.boundary.heap.u8.buffer as ArrayBuffer,
      at,
      BLOCK,
    ));
  }

  private allocate(capacity: number): void {
    this.capacity = capacity;
    this.stores = this.fields.map((field) => new (columnArray(field)!)(capacity));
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
