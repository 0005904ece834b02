import type { Address } from './abi.js';
import { checkFunction } from './arguments.js';
import type { Core } from './core.js';
import type { Envelope } from './reference-type.js';
import { Subscription } from './subscription.js';

type Callback = (payload: never) => unknown;

/** The listeners of one world by their function, for `off`. */
export type ListenerIndex = Map<Callback, Set<ListenerCall>>;

export class ListenerCall extends Subscription {
  private readonly isPattern: boolean;

  constructor(
    core: Core,
    readonly name: string,
    private readonly listener: Callback,
  ) {
    super(core);
    checkFunction('A listener', listener);
    this.isPattern = isPattern(name);
  }

  /** An undeclared event has the id 0, and a ref in place of an address. */
  hear(id: number, at: Address): void {
    const { core, listener } = this;
    let type, data;
    if (id) {
      type = core.types.withId(id);
      data = type.codec.read(at);
    } else {
      ({ type, value: data } = core.refs.held[at] as Envelope);
    }
    listener((this.isPattern ? { type: type.name, data } : data) as never);
  }

  protected override started(): void {
    const { listeners } = this.core;
    listeners.set(this.listener, (listeners.get(this.listener) ?? new Set()).add(this));
  }

  override released(): void {
    super.released();
    const same = this.core.listeners.get(this.listener)!;
    same.delete(this);
    if (same.size === 0) this.core.listeners.delete(this.listener);
  }
}

export function isPattern(name: unknown): boolean {
  return typeof name === 'string' && name.includes('*');
}
