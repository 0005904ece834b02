import { checkFunction, checkName, checkNumber, refuse } from '../runtime/arguments.js';
import { TickwireError } from '../runtime/error.js';
import type { ListenOptions } from '../runtime/event-bus.js';
import { internal } from '../runtime/internal.js';
import { isPattern } from '../runtime/listener-index.js';
import type {
  EventName,
  Frozen,
  HeardName,
  Key,
  Listener,
  Pattern,
  Payload,
  PayloadArguments,
  Schema,
} from '../runtime/schema.js';
import { checkListening, checkNoName, checkOff, warnOfArguments } from '../runtime/slips.js';
import type { Unsubscribe } from '../runtime/subscription.js';
import type { Connection } from './connection.js';
import { copy, type Interest, type Sending } from './messages.js';

/** A listener's options, without `owner`, as the page knows of no entities. */
type PageOptions = Omit<ListenOptions, 'owner'>;

/**
 * The bus of a world in a Worker, from {@link connect}. Nothing waits for the Worker, so its errors
 * go to `onError`, and listeners run when its message arrives. Once the bus has closed, emitting or
 * listening throws the reason.
 */
export class WorkerBus<S extends Schema = Schema> {
  /** @internal */
  readonly [internal]: Connection;

  /** @internal */
  constructor(connection: Connection) {
    this[internal] = connection;
  }

  /**
   * Copies the payload to the Worker, which checks and emits it.
   *
   * @throws `INVALID_VALUE` if it cannot be copied, as when it holds a function.
   */
  emit<Name extends EventName<S>>(name: Name, ...payload: PayloadArguments<Payload<S, Name>>): void;
  emit(name: string, payload?: unknown, further?: unknown): void {
    if (further !== undefined) warnOfArguments(this, name);
    this.send('emit', name, payload);
  }

  /** `emit`, without a trace's warnings about repeats and races. */
  emitImmediate<Name extends EventName<S>>(
    name: Name,
    ...payload: PayloadArguments<Payload<S, Name>>
  ): void;
  emitImmediate(name: string, payload?: unknown, further?: unknown): void {
    if (further !== undefined) warnOfArguments(this, name);
    this.send('emitImmediate', name, payload);
  }

  /**
   * Emits, unless the payload is equal by value to the last one that this sent for the name. With
   * `perEntity`, each routing key has a last payload of its own.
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
  ): void;
  emitChanged(name: string, payload?: unknown, options?: object): void {
    this.send('emitChanged', name, payload, options);
  }

  /**
   * Emits at the start of the next tick, or `delay` ticks after that. It gives no id, so it cannot
   * be cancelled.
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
  ): void;
  post(name: string, payload?: unknown, options?: object): void {
    this.send('post', name, payload, options);
  }

  /**
   * What `emitChanged` last sent: the same frozen object until it changes. It is known only while
   * the name, with the same key if any, is listened to with `{ latest: true }`.
   */
  latest<Name extends EventName<S>>(name: Name, key?: Key): Frozen<Payload<S, Name>> | undefined {
    return this[internal].mirror.get(name, key) as never;
  }

  /** Listens to a name, or to a pattern such as `'score.*'`. */
  on<Name extends HeardName<S> | Pattern<S>>(
    name: Name,
    listener: Listener<S, Name>,
    options?: PageOptions,
  ): Unsubscribe {
    return this.subscribe({ name }, listener, options);
  }

  /** As `on`, for one event. */
  once<Name extends HeardName<S> | Pattern<S>>(
    name: Name,
    listener: Listener<S, Name>,
    options?: PageOptions,
  ): Unsubscribe {
    return this.subscribe({ name, once: true }, listener, options);
  }

  /** Listens to the events with one routing key. For an entity, that lasts until it despawns. */
  onForEntity<Name extends HeardName<S>>(
    name: Name,
    key: Key,
    listener: Listener<S, Name>,
    options?: PageOptions,
  ): Unsubscribe {
    if (typeof key !== 'string' && !Number.isSafeInteger(key)) {
      refuse(`The key for '${name}'`, 'an entity, an integer or a string', key);
    }
    return this.subscribe({ name, key }, listener, options);
  }

  /** Ends every subscription of a function to a name or pattern; with no function, all the page's. */
  off<Name extends HeardName<S> | Pattern<S>>(
    name: Name,
    ...given: [listener?: Listener<S, Name>]
  ): void {
    const endsAll = given.length === 0;
    if (endsAll) checkName(name);
    else checkOff(this, name, given[0]);
    for (const each of this[internal].subscriptions.values()) {
      if (each.name === name && (endsAll || each.listener === given[0])) each.stop();
    }
  }

  /** Ends all the page's listeners. Those in the Worker stay. */
  clear(): void;
  clear(name?: unknown): void {
    checkNoName(name);
    for (const each of this[internal].subscriptions.values()) each.stop();
  }

  /** The page's listeners of a name or a pattern, keyed ones too. With no name, all. */
  listenerCount(name?: HeardName<S> | Pattern<S>): number {
    const all = [...this[internal].subscriptions.values()];
    return all.filter((each) => name === undefined || each.name === name).length;
  }

  /** Whether the world is paused. It follows changes made in the Worker. */
  get paused(): boolean {
    return this[internal].time.paused;
  }

  /** Pauses or resumes the world. */
  set paused(paused: boolean) {
    this[internal].setTime({ paused: Boolean(paused) });
  }

  /** What the world's time is multiplied by. It follows changes made in the Worker. */
  get timeScale(): number {
    return this[internal].time.timeScale;
  }

  /** Sets the pace: 0.5 is half speed. */
  set timeScale(scale: number) {
    this[internal].setTime({ timeScale: checkNumber('The time scale', scale) });
  }

  /** Runs one fixed step, even while paused. */
  tick(): void {
    this[internal].checkOpen();
    this[internal].order(['tick']);
  }

  /** Stops listening now. After the emits so far, the world is disposed and the Worker ends. */
  close(): void {
    this[internal].end(new TickwireError('DISPOSED', 'This bus is closed. Start a new Worker.'));
  }

  private send(method: Sending, name: string, payload: unknown, options?: object): void {
    this[internal].checkOpen();
    this[internal].order([
      'send',
      method,
      name,
      ...copy(checkName(name), [payload, options] as const),
    ]);
  }

  private subscribe(
    interest: Interest,
    listener: (payload: never) => unknown,
    options: PageOptions = {},
  ): Unsubscribe {
    const { signal, latest } = checkListening(this, interest.name, listener, options);
    if (isPattern(interest.name) && latest) {
      refuse('With the option `latest`, the name', "an event's own", interest.name);
    }
    checkFunction('A listener', listener);
    return this[internal].subscribe(
      { ...interest, latest: Boolean(latest) },
      listener as never,
      signal,
    );
  }
}
