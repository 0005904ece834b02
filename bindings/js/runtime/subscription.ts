import type { Address, Ref } from './abi.js';
import { refuse } from './arguments.js';
import type { Core } from './core.js';
import type { Held } from './refs.js';

/** Ends a subscription. Calling it again, or late, is harmless. */
export type Unsubscribe = () => void;

/** Who subscribes: a system, or with address 0, outside code. */
export interface Owner {
  address: Address;
  removed: boolean;
}

export const OUTSIDE: Owner = { address: 0, removed: false };

/** The JS half of a subscription in C. It follows C, which may end it at any time. */
export class Subscription implements Held {
  /** 0 once it has ended. */
  node: Address = 0;
  private ref: Ref = 0;
  private cancelled = false;
  private signal: AbortSignal | undefined;

  constructor(protected readonly core: Core) {}

  /** `subscribe` is the export, which takes the ref over and returns C's node. */
  start(
    owner: Owner,
    signal: AbortSignal | undefined,
    subscribe: (ref: Ref) => Address,
  ): Unsubscribe {
    if (signal !== undefined && typeof signal?.aborted !== 'boolean') {
      refuse('The option `signal`', 'an AbortSignal', signal);
    }
    if (this.core.ended) throw this.core.ended;
    if (owner.removed || signal?.aborted) return this.stop;
    this.signal = signal;
    signal?.addEventListener('abort', this.stop);
    this.ref = this.core.refs.add(this);
    this.started();
    const node = subscribe(this.ref);
    if (this.ref) this.node = node;
    // A listener that starts with the latest payload has run before its node is known.
    if (this.cancelled) this.stop();
    return this.stop;
  }

  readonly stop: Unsubscribe = () => {
    this.cancelled = true;
    // No undo can take an abort back, and the signal will not fire again.
    if (this.node) this.core.api.unsubscribe(this.node, this.ref, this.signal?.aborted === true);
  };

  protected started(): void {}

  released(): void {
    this.ref = this.node = 0;
    this.signal?.removeEventListener('abort', this.stop);
  }
}
