import type { Address, Ref } from './abi.js';
import { checkSignal } from './arguments.js';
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

/** The JS half of a subscription in C. It follows C, which may end it or, by a rewind, revive it. */
export class Subscription<Callback = undefined> implements Held {
  /** 0 while it has ended. */
  node: Address = 0;
  private address: Address = 0;
  private signal: AbortSignal | undefined;
  /** Makes its node, in whichever instance the core has. Absent once no reload may do that. */
  subscribe: ((ref: Ref) => Address) | undefined;

  constructor(
    protected readonly core: Core,
    protected callback: Callback,
  ) {}

  /**
   * `subscribe` is the export, which returns C's node. If that is one that a system has adopted, the
   * result is the subscription that was there, with this one's callback and signal.
   */
  start(owner: Owner, signal: AbortSignal | undefined, subscribe: (ref: Ref) => Address): this {
    const { api, refs, ended } = this.core;
    checkSignal(signal);
    if (ended) throw ended;
    const node = owner.removed || signal?.aborted ? 0 : refs.lend(this, subscribe);
    if (!node) return this;
    const started = refs.held[api.node_ref(node)] as this;
    started.released();
    started.signal = signal;
    started.callback = this.callback;
    started.subscribe = subscribe;
    started.moveTo(node);
    return started;
  }

  /** It must have been released. */
  moveTo(node: Address): void {
    this.address = node;
    this.revived();
  }

  readonly stop: Unsubscribe = () => {
    const { api, refs, ended } = this.core;
    if (ended) this.subscribe = undefined;
    // During the call of a `once`, its node is already free, or another's.
    if (this.node && refs.held[api.node_ref(this.node)] === this)
      api.unsubscribe(this.node, this.signal?.aborted === true);
  };

  /** The signal calls this, and has nobody to throw to. */
  handleEvent(): void {
    try {
      this.stop();
    } catch (error) {
      this.core.report(error);
    }
  }

  revived(): void {
    this.node = this.address;
    this.signal?.addEventListener('abort', this);
  }

  released(): void {
    this.node = 0;
    this.signal?.removeEventListener('abort', this);
  }

  /** A signal fires only once, so no rewind can take an abort back. */
  settled(): void {
    if (this.signal?.aborted) this.stop();
  }
}
