import { type Address, KINDS } from './abi.js';
import { type Codec, StructCodec } from './codec.js';
import type { Boundary } from './boundary.js';
import type { Heap } from './heap.js';
import { hasPadding, type Layout, layoutOf } from './layout.js';

/**
 * A generated module's straight-line code for one layout. What it cannot write at once, because it
 * is not a plain number or is wrong, it leaves to `slow`.
 */
export type CompiledCodec = (heap: Heap, slow: StructCodec, ofFields: Codec[]) => Codec;

/** By `layoutKey`, so that code is never used on a layout that it was not written for. */
export type CompiledCodecs = Partial<Record<string, CompiledCodec>>;

export function layoutKey({ fields }: Layout): string {
  const parts = fields.map(({ name, element, offset, length, list, optional }) => {
    return `${name}:${element.kind}${length || list ? '[]' : ''}${optional ? '?' : ''}@${offset}`;
  });
  return `{${parts.join()}}`;
}

/** What a name stands for in one world. */
export interface Type {
  readonly name: string;
  /** Its own name, and then those of its bases. */
  readonly lineage: readonly string[];
  /** Of the world's tw_type. */
  readonly address: Address;
  /** Its one bit among the sets of kinds. */
  readonly kindBit: number;
  /** Absent if it goes by reference. */
  readonly layout?: Layout;
  /** Puts a payload on the scratch stack. With `compared`, emitChanged is to compare it. */
  encode(payload: unknown, compared: boolean): Address;
  /** Takes a payload as C gives it to a listener. */
  read(at: Address): unknown;
}

const NO_FIELDS = {};

/** A declared event, component or resource. */
export class ValueType implements Type {
  readonly name: string;
  readonly lineage: string[];
  readonly kindBit: number;
  readonly layout: Layout;
  readonly struct: StructCodec;
  readonly codec: Codec;
  /** C must not see there what an earlier call has left. */
  private readonly padded: boolean;
  private readonly defaultsWord: number;

  constructor(
    private readonly boundary: Boundary,
    readonly address: Address,
    compiled: CompiledCodecs,
  ) {
    this.layout = layoutOf(boundary, address);
    this.name = this.layout.name;
    this.lineage = [this.name];
    for (let layout = this.layout; layout.base; this.lineage.push(layout.name)) {
      layout = layoutOf(boundary, layout.base);
    }
    this.padded = hasPadding(this.layout.size, this.layout.fields);
    this.defaultsWord = boundary.api.defaults_slot(address) >> 2;
    this.kindBit = 1 << KINDS.indexOf(this.layout.kind);
    this.struct = new StructCodec(boundary, this.layout.fields, { owner: this.name, path: '' });
    this.codec =
      compiled[layoutKey(this.layout)]?.(boundary.heap, this.struct, this.struct.codecs) ??
      this.struct;
  }

  /** The address of its defaults, or 0 if it has none. */
  get defaults(): Address {
    return this.boundary.heap.u32[this.defaultsWord];
  }

  /** Puts a value on the scratch stack. The fields that it leaves out start at their defaults. */
  encodePartial(value: unknown): Address {
    const { boundary, defaults } = this;
    const { size } = this.layout;
    const at = boundary.scratch.zeroed(size);
    if (defaults) boundary.heap.u8.copyWithin(at, defaults, defaults + size);
    this.struct.writeGiven(at, value, 0);
    return at;
  }

  encode(payload: unknown = NO_FIELDS): Address {
    const { scratch } = this.boundary;
    const at = this.padded ? scratch.zeroed(this.layout.size) : scratch.alloc(this.layout.size);
    this.codec.write(at, payload);
    return at;
  }

  read(at: Address): unknown {
    return this.codec.read(at);
  }

  readFrozen(at: Address): unknown {
    return freezeDeeply(this.codec.read(at));
  }
}

export function freezeDeeply(value: unknown): unknown {
  if (typeof value !== 'object') return value;
  for (const key in value) freezeDeeply(value[key as keyof object]);
  return Object.freeze(value);
}
