// Events that have no declaration. Their values stay in JS, and C carries a stand-in.
import { type Address, EVENTS } from './abi.js';
import type { Boundary } from './boundary.js';
import { fingerprintOf } from './fingerprint.js';
import type { HeldValue } from './refs.js';
import type { Type } from './value-type.js';

/** Room for one of those in src/wasm/undeclared_exports.c. */
const STAND_IN_SIZE = 64;

export interface Envelope extends HeldValue {
  type: ReferenceType;
}

export class ReferenceType implements Type {
  readonly kindBit = EVENTS;
  readonly address: Address;
  readonly lineage: readonly string[];
  /** Counts its payloads on the scratch stack, for which the name must stay open. */
  holds = 0;

  constructor(
    private readonly boundary: Boundary,
    readonly name: string,
  ) {
    const { api, scratch } = boundary;
    this.lineage = [name];
    this.address = scratch.during(() => api.open_name(scratch.name(name)));
  }

  encode(value: unknown, compared: boolean): Address {
    const { api, refs, scratch } = this.boundary;
    const envelope: Envelope = { type: this, value };
    const ref = refs.add(envelope);
    this.holds++;
    scratch.defer(() => {
      this.holds--;
      refs.release(ref);
    });

    const textOf = (text: unknown) =>
      typeof text === 'string' ? scratch.putText(scratch.alloc(8), text) : 0;
    const key = (value as { entityId?: unknown } | undefined)?.entityId;
    const fingerprint = textOf(compared && fingerprintOf(value));
    const at = scratch.alloc(STAND_IN_SIZE);
    api.refer(at, ref, textOf(key), Number.isSafeInteger(key) ? (key as number) : NaN, fingerprint);
    return at;
  }

  read(ref: number): unknown {
    return (this.boundary.refs.held[ref] as Envelope).value;
  }
}
