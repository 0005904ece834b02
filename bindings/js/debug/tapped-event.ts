// An event as the tap in src/wasm/debug_exports.c describes it. It lasts for the tap's call.
import type { Address } from '../runtime/abi.js';
import type { Core } from '../runtime/core.js';
import { readText } from '../runtime/heap.js';
import { KEY_WORDS, keyAt } from '../runtime/keys.js';
import type { Key } from '../runtime/schema.js';

export class TappedEvent {
  /** 0 for an undeclared event, whose payload is then a ref. */
  private readonly typeId: number;
  private readonly payload: Address;
  readonly id: number;
  readonly address: Address;
  /** 0 for none. */
  readonly parentId: number;
  readonly parentAddress: Address;
  readonly tick: number;
  /** Where the system's name is, or 0. */
  readonly emitter: Address;
  readonly reason: string | undefined;
  readonly isReplayed: boolean;
  readonly mayBeEdited: boolean;

  constructor(
    private readonly core: Core,
    private readonly at: Address,
  ) {
    const { u32 } = core.heap;
    let word = (at >>> 2) + KEY_WORDS;
    this.typeId = u32[word++];
    this.payload = u32[word++];
    this.id = u32[word++];
    this.address = u32[word++];
    this.parentId = u32[word++];
    this.parentAddress = u32[word++];
    this.tick = u32[word++];
    this.emitter = u32[word++];
    const reason = u32[word++];
    const length = u32[word++];
    this.reason = length ? readText(core.heap, reason, length) : undefined;
    this.isReplayed = u32[word++] === 1;
    this.mayBeEdited = u32[word] === 1;
  }

  get type(): string {
    return this.core.types.ofEvent(this.typeId, this.payload).name;
  }

  get data(): unknown {
    return this.core.types.ofEvent(this.typeId, this.payload).read(this.payload);
  }

  get key(): Key | undefined {
    return keyAt(this.core.heap, this.at);
  }
}
