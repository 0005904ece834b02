import { type Address, EVENTS } from './abi.js';
import { checkInteger, isRecord, MAX_U32, refuse } from './arguments.js';
import { arrayName, misfit } from './codec.js';
import { columnArray, columnName, copyStrided } from './columns.js';
import type { Core } from './core.js';
import { fail, TickwireError } from './error.js';
import { emitAs } from './event-bus.js';
import type { EventName, NumberArray, Payload, PayloadArguments, Schema } from './schema.js';
import { warnOfArguments } from './slips.js';
import type { ValueType } from './value-type.js';

type Column = ArrayLike<unknown>;

/** An array for each field. Bools and enums may also come as the numbers that `columns` gives. */
type ColumnsOf<Value> = {
  readonly [Name in keyof Value]: ArrayLike<Value[Name]> | NumberArray;
} & (Value extends {
  /** How many rows to send. Without it, the columns must be equally long, and all are sent. */
  count: unknown;
}
  ? unknown
  : {
      /** How many rows to send. Without it, the columns must be equally long, and all are sent. */
      readonly count?: number;
    });

/** Emits one declared event, which it has looked up once. It comes from {@link World.writer}. */
export class Writer<S extends Schema = Schema, Name extends EventName<S> = EventName<S>> {
  private found: ValueType;
  private foundAt: number;

  /** @internal */
  constructor(
    private readonly core: Core,
    name: Name,
  ) {
    this.found = core.types.declared(name, EVENTS);
    this.foundAt = core.rewindCount;
  }

  /** A rewind may take away a type that C declared late. */
  private get type(): ValueType {
    const { core } = this;
    if (this.foundAt === core.rewindCount) return this.found;
    this.found = core.types.declared(this.found.name, EVENTS);
    this.foundAt = core.rewindCount;
    return this.found;
  }

  /** The same as `emit`. Returns false if the event was prevented. */
  send(...payload: PayloadArguments<Payload<S, Name>>): boolean;
  send(payload?: unknown, further?: unknown, array?: unknown): boolean {
    // `payloads.forEach(writer.send, writer)` passes an index and the array.
    if (further !== undefined && !Array.isArray(array)) warnOfArguments(this.core, this.type.name);
    return emitAs(this.core, this.type, payload);
  }

  /**
   * Emits one event for each row, or for the first `count` rows, in one call into the core. If any
   * value is wrong, it emits none. Returns how many were delivered.
   *
   * @throws `INVALID_VALUE`, naming the field and the row.
   */
  sendColumns(columns: ColumnsOf<Payload<S, Name>>): number {
    const { api, scratch } = this.core;
    const { address, layout } = this.type;
    const [given, count] = this.check(columns);
    return scratch.during(() => {
      const start = scratch.zeroed(count * layout.size);
      given.forEach((column, field) => this.writeColumn(start, field, column, count));
      return api.send_array(address, start, count);
    });
  }

  /** The columns in the order of the fields, and the number of rows. */
  private check(columns: unknown): [(Column | undefined)[], number] {
    const { name, layout, struct } = this.type;
    if (!isRecord(columns) || isColumn(columns)) {
      refuse('The argument of sendColumns', 'an object of arrays', columns);
    }
    const countIsField = layout.fields.some((field) => field.name === 'count');
    const stated = !countIsField && columns.count !== undefined;
    let count = stated ? checkInteger('`count`', columns.count, 0, MAX_U32) : undefined;
    const given = layout.fields.map((): unknown => undefined);
    for (const key in columns) {
      if (key !== 'count' || countIsField) given[struct.indexOf(key)] = columns[key];
    }
    layout.fields.forEach((field, index) => {
      const column = given[index] as Column | undefined;
      if (column === undefined && field.optional) return;
      const length = isColumn(column) ? column.length : NaN;
      count ??= length;
      if (stated ? length >= count : length === count) return;
      const rows = count >= 0 ? ` of ${stated ? 'at least ' : ''}${count} values` : '';
      misfit({ owner: name, path: field.name }, `an array${rows}`, column);
    });
    return [given as (Column | undefined)[], count ?? 0];
  }

  private writeColumn(start: Address, index: number, column: Column | undefined, count: number) {
    const { layout, struct } = this.type;
    const field = layout.fields[index];
    const { element } = field;
    const at = start + field.offset;
    const Own = columnArray(field);
    let valueAt = (row: number) => column?.[row];
    if (Own && ArrayBuffer.isView(column) && !arrayName(element)) {
      const values: readonly unknown[] = element.kind === 'enum' ? element.values : [false, true];
      valueAt = (row) => values[column[row] as number] ?? column[row];
    } else if (
      Own &&
      column instanceof Own &&
      column.length >= count && // a view of an app's memory empties if that has just grown
      !(element.kind[0] === 'f' && hasNaN(column, count))
    ) {
      const to = this.core.heap[columnName(field)!];
      return copyStrided(to, at / element.size, layout.size / element.size, column, 0, 1, count);
    }
    const codec = struct.codecs[index];
    let row = 0;
    try {
      for (; row < count; row++) codec.write(at + row * layout.size, valueAt(row));
    } catch (error) {
      if (!(error instanceof TickwireError) || error.code !== 'INVALID_VALUE') throw error;
      fail(error.code, `${error.message} That is in row ${row}; no row was sent.`);
    }
  }
}

const isColumn = (value: unknown): value is Column =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);

const hasNaN = (column: NumberArray, count: number) => column.subarray(0, count).includes(NaN);
