import {
  checkFunction,
  checkInteger,
  checkName,
  checkOptions,
  checkOwner,
  checkSignal,
  MAX_U32,
  refuse,
} from './arguments.js';
import type { Core } from './core.js';
import { internal } from './internal.js';
import { checkKey, withKey } from './keys.js';
import { type Callback, isPattern } from './listener-index.js';
import { addListener, endListeners } from './listener.js';
import type { HeldValue } from './refs.js';
import type {
  Entity,
  EventName,
  Frozen,
  HeardName,
  Key,
  Listener,
  Pattern,
  Payload,
  PayloadArguments,
  Schema,
} from './schema.js';
import { checkListening, checkNoName, checkOff, warnOfArguments } from './slips.js';
import type { Owner, Unsubscribe } from './subscription.js';
import type { Type, ValueType } from './value-type.js';

/** When a listener starts and ends. */
export interface ListenOptions {
  /** Aborting it unsubscribes. */
  signal?: AbortSignal;
  /**
   * Calls the listener first with what `emitChanged` last sent, if anything, and again after a
   * restore. A pattern cannot have it.
   */
  latest?: boolean;
  /**
   * The listener ends when this entity despawns or, if it was subscribed in a system's
   * `onEntityAdded` for that entity, when that leaves the query.
   */
  owner?: Entity;
}

/**
 * Emitting and listening, with no access to entities: the object to give UI code. It comes from
 * {@link World.getEventBus} or {@link System.eventBus}.
 */
export class EventBus<S extends Schema = Schema> {
  /** @internal */
  readonly [internal]: Core;

  /** @internal */
  constructor(
    core: Core,
    private readonly owner: Owner,
  ) {
    this[internal] = core;
  }

  /**
   * Delivers an event now, to its handlers, readers and listeners. What they emit is delivered in
   * full before they carry on. Returns false if the event was prevented.
   *
   * @throws `INVALID_VALUE` if the payload does not fit, or `DEPTH_EXCEEDED` if events nest more
   * than 128 deep.
   */
  emit<Name extends EventName<S>>(
    name: Name,
    ...payload: PayloadArguments<Payload<S, Name>>
  ): boolean;
  emit(name: string, payload?: unknown, further?: unknown): boolean {
    return emit(this[internal], name, payload, further);
  }

  /** `emit`, without a trace's warnings about repeats and races. */
  emitImmediate<Name extends EventName<S>>(
    name: Name,
    ...payload: PayloadArguments<Payload<S, Name>>
  ): boolean;
  emitImmediate(name: string, payload?: unknown, further?: unknown): boolean {
    const core = this[internal];
    core.immediate = true;
    try {
      return emit(core, name, payload, further);
    } finally {
      core.immediate = false;
    }
  }

  /**
   * Emits, unless the payload is equal by value to the last one that this sent for the name.
   * Returns false if it is, or if the event was prevented. With `perEntity`, each routing key has a
   * last payload of its own.
   */
  emitChanged<Name extends EventName<S>>(
    name: Name,
    ...rest: PayloadArguments<
      Payload<S, Name>,
      [
        options?: {
          /** Keeps a last payload for each routing key. By default, the name has one. */
          perEntity?: boolean;
        },
      ]
    >
  ): boolean;
  emitChanged(name: string, payload?: unknown, options?: { perEntity?: boolean }): boolean {
    const { api, scratch, types } = this[internal];
    const perKey = Boolean(
      options && checkOptions('emitChanged', options, ['perEntity']).perEntity,
    );
    const type = types.event(name);
    return scratch.during(
      () => api.emit_changed(type.address, type.encode(payload, true), perKey) === 1,
    );
  }

  /**
   * Checks and copies the payload now, and emits it at the start of the next tick, or `delay` ticks
   * after that. Returns an id for `cancel`, which is never 0, fits a `u32` field and survives a
   * snapshot.
   */
  post<Name extends EventName<S>>(
    name: Name,
    ...rest: PayloadArguments<
      Payload<S, Name>,
      [
        options?: {
          /** How many more ticks to wait; by default 0. */
          delay?: number;
        },
      ]
    >
  ): number;
  post(name: string, payload?: unknown, options: { delay?: number } = {}): number {
    const { api, scratch, types } = this[internal];
    const { delay = 0 } = checkOptions('post', options, ['delay']);
    checkInteger('The option `delay`', delay, 0, MAX_U32);
    const type = types.event(name);
    return scratch.during(() => api.post(type.address, type.encode(payload, false), delay)) >>> 0;
  }

  /** Takes a post back. Returns false if it has been emitted or cancelled, or never was. */
  cancel(id: number): boolean {
    return this[internal].api.cancel(checkInteger("A post's id", id, 0, MAX_U32)) === 1;
  }

  /**
   * What `emitChanged` last sent, if anything: the same frozen object until it changes. Give a
   * `key` for a payload that was sent with `perEntity`.
   */
  latest<Name extends EventName<S>>(name: Name, key?: Key): Frozen<Payload<S, Name>> | undefined;
  latest(name: string, key?: Key): unknown {
    const core = this[internal];
    const { api, refs } = core;
    const type = core.types.event(name);
    const checked = key === undefined ? key : checkKey(name, key);
    const kept = withKey(core.scratch, checked, (text, number) =>
      api.latest(type.address, text, number),
    );
    if (!kept) return undefined;
    if (!api.kept_ref(kept)) {
      const value = (type as ValueType).readFrozen(api.kept_payload(kept));
      api.set_kept_ref(kept, refs.add({ value } as HeldValue));
    }
    return (refs.held[api.kept_ref(kept)] as HeldValue).value;
  }

  /**
   * Listens to a name, or to a pattern such as `'score.*'`, whose listener gets `{ type, data }`.
   * Listeners of the name run first, then those of the routing key, then patterns. What one throws
   * goes to `onError`, and the others still run.
   */
  on<Name extends HeardName<S> | Pattern<S>>(
    name: Name,
    listener: Listener<S, Name>,
    options?: ListenOptions,
  ): Unsubscribe {
    return this.subscribe(name, listener, options, false);
  }

  /** As `on`, for one event. */
  once<Name extends HeardName<S> | Pattern<S>>(
    name: Name,
    listener: Listener<S, Name>,
    options?: ListenOptions,
  ): Unsubscribe {
    return this.subscribe(name, listener, options, true);
  }

  /**
   * Listens to the events with one routing key: the field `entityId`, or the one that `$route`
   * names. For an entity, that lasts until it despawns.
   */
  onForEntity<Name extends HeardName<S>>(
    name: Name,
    key: Key,
    listener: Listener<S, Name>,
    options?: ListenOptions,
  ): Unsubscribe {
    return this.subscribe(name, listener, options, false, checkKey(name, key));
  }

  /**
   * Ends every subscription of a function to a name or pattern. With no function, it ends all the
   * listeners of that name or pattern that this bus's owner has.
   */
  off<Name extends HeardName<S> | Pattern<S>>(
    name: Name,
    ...given: [listener?: Listener<S, Name>]
  ): void {
    const core = this[internal];
    if (given.length === 0) return endListeners(core, this.owner, checkName(name));
    const listener = given[0]!;
    checkOff(core, name, listener);
    core.listeners.stop(name, listener);
    core.observers.dormant.retract(name, listener);
  }

  /** Ends all the listeners of this bus's owner: a system, or for the world's bus, outside code. */
  clear(): void;
  clear(name?: unknown): void {
    checkNoName(name);
    endListeners(this[internal], this.owner);
  }

  /** The listeners of a name or a pattern, in C and JS, keyed ones too. With no name, all. */
  listenerCount(name?: HeardName<S> | Pattern<S>): number {
    const { api, observers, scratch, types } = this[internal];
    if (name === undefined) return api.listener_count(0);
    const rules = isPattern(name)
      ? scratch.during(() => api.pattern_count(scratch.name(name.slice(0, -1))))
      : types.find(name) && api.listener_count(types.event(name).address);
    return (rules ?? 0) + observers.table.count(name);
  }

  private subscribe(
    name: string,
    listener: Callback,
    options: ListenOptions = {},
    once: boolean,
    key?: Key,
  ): Unsubscribe {
    const { owner, [internal]: core } = this;
    const { signal, latest } = checkListening(core, name, listener, options, ['owner']);
    const wanted = {
      name,
      key,
      listener: checkFunction('A listener', listener),
      isPattern: key === undefined && isPattern(name),
      once,
      latest: Boolean(latest),
      signal: checkSignal(signal),
      endsWith: checkOwner(options.owner),
    };
    if (!wanted.isPattern) core.types.event(name);
    else if (latest) refuse('With the option `latest`, the name', "an event's own", name);
    if (!core.isOutside(owner)) return addListener(core, owner, wanted);
    return signal?.aborted ? () => {} : core.observers.add(wanted);
  }
}

export function emit(core: Core, name: string, payload: unknown, further?: unknown): boolean {
  if (further !== undefined) warnOfArguments(core, name);
  return emitAs(core, core.types.event(name), payload);
}

export function emitAs(core: Core, type: Type, payload: unknown): boolean {
  const { scratch } = core;
  const { top } = scratch;
  try {
    return core.emit(type.address, type.encode(payload, false));
  } finally {
    scratch.release(top);
  }
}
