// Events that have no declaration. Their values stay in JS, and C carries a stand-in.
import { type Address, EVENTS } from './abi.js';
import type { Core } from './core.js';
import { fingerprintOf } from './fingerprint.js';
import type { Held } from './refs.js';
import type { Type } from './value-type.js';

/** Room for a tw_reference. */
const STAND_IN_SIZE = 64;

export interface Envelope extends Held {
  type: ReferenceType;
}

export class ReferenceType implements Type {
  readonly kindBit = EVENTS;
  readonly address: Address;
  /** While this is above 0, the name stays open. */
  holds = 0;

  constructor(
    private readonly core: Core,
    readonly name: string,
  ) {
    const { api, scratch } = core;
    this.address = scratch.during(() => api.open_name(scratch.name(name)));
  }

  encode(value: unknown, compared: boolean): Address {
    const { api, refs, scratch } = this.core;
    const envelope: Envelope = { type: this, value, released: () => this.holds-- };
    const ref = refs.add(envelope);
    this.holds++;
    scratch.defer(() => refs.release(ref));

    const textOf = (text: unknown) =>
      typeof text === 'string' ? scratch.putText(scratch.alloc(8), text) : 0;
    const key = (value as { entityId?: unknown } | undefined)?.entityId;
    const fingerprint = textOf(compared && fingerprintOf(value));
    const at = scratch.alloc(STAND_IN_SIZE);
    api.refer(at, ref, textOf(key), Number.isSafeInteger(key) ? (key as number) : NaN, fingerprint);
    return at;
  }
}
