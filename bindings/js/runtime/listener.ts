// The listeners of systems. They are rules, so the world's memory holds their subscriptions.
import type { Address } from './abi.js';
import type { Core } from './core.js';
import { withKey } from './keys.js';
import { type Callback, isPattern, type Listening } from './listener-index.js';
import { type Owner, Subscription, type Unsubscribe } from './subscription.js';

class ListenerCall extends Subscription<Callback> {
  readonly name: string;
  private readonly isPattern: boolean;

  constructor(core: Core, { name, listener, isPattern }: Listening) {
    super(core, listener);
    this.name = name;
    this.isPattern = isPattern;
  }

  hear(id: number, at: Address): void {
    const { callback } = this;
    const type = this.core.types.ofEvent(id, at);
    const data = type.read(at);
    callback((this.isPattern ? { type: type.name, data } : data) as never);
  }

  override revived(): void {
    super.revived();
    this.core.listeners.add(this.callback, this);
  }

  override released(): void {
    super.released();
    this.core.listeners.delete(this.callback, this);
  }
}

export function addListener(core: Core, owner: Owner, wanted: Listening): Unsubscribe {
  const { name, key, once, latest, endsWith } = wanted;
  const { node, stop } = new ListenerCall(core, wanted).start(owner, wanted.signal, (ref) => {
    const { api, scratch, types } = core;
    if (wanted.isPattern) {
      return scratch.during(() =>
        api.subscribe_pattern(owner.address, ref, scratch.name(name), once, endsWith),
      );
    }
    const { address } = types.event(name);
    return withKey(scratch, key, (text, number) =>
      api.subscribe(owner.address, ref, address, text, number, once, latest, endsWith),
    );
  });
  if (node && latest) core.api.deliver_latest(node);
  return stop;
}

/** Ends an owner's listeners of a name or a pattern, or with no name all of them. */
export function endListeners(core: Core, owner: Owner, name?: string): void {
  const { api, observers, scratch, types } = core;
  scratch.during(() => {
    const prefix = isPattern(name) ? scratch.name(name!.slice(0, -1)) : 0;
    if (prefix) api.check_pattern(scratch.name(name));
    const type = name === undefined || prefix ? 0 : types.event(name).address;
    if (core.isOutside(owner)) observers.clear(name);
    else if (!owner.removed) api.end_listeners(owner.address, type, prefix);
  });
}
