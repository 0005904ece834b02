// Handlers and questions.
import { type Address, EVENTS, QUESTIONS } from './abi.js';
import { checkFunction, checkInteger, checkOptions, checkOwner, refuse } from './arguments.js';
import type { Core } from './core.js';
import { fail, TickwireError } from './error.js';
import { type DataOf, type EventInfo, EventView } from './event.js';
import { checkKey, withKey } from './keys.js';
import type { Entity, Frozen, HeardName, Key, Schema } from './schema.js';
import { isGenerator, isThenable, tagOf, warnOnce } from './slips.js';
import { type Owner, Subscription, type Unsubscribe } from './subscription.js';
import { freezeDeeply, type ValueType } from './value-type.js';

/** An event in its `raised` phase, the only one in which it may be edited or prevented. */
export interface RaisedEvent<S extends Schema = Schema, Data = unknown> extends EventInfo<S, Data> {
  /**
   * The payload, to change or replace. Edits are checked, and take effect, when the handler
   * returns.
   */
  data: Data;
  /**
   * Stops the event: it reaches no later handler, reader or listener, and its emit returns false.
   * `reason` goes to the outcome and the log.
   *
   * @throws `WRONG_PHASE` once the handler has returned.
   */
  prevent(reason?: string): void;
}

/** The same shape, with nothing read-only, so that a handler may change it in place. */
type Editable<Value> = Value extends object
  ? { -readonly [Name in keyof Value]: Editable<Value[Name]> }
  : Value;

/** A question, as its handlers get it. It cannot be prevented. */
export interface QuestionEvent<S extends Schema = Schema, Data = unknown> extends EventInfo<
  S,
  Data
> {
  /** The answer so far, which every phase may edit. */
  data: Data;
}

/**
 * A handler's functions, in the order that they run. Each is optional, none may be `async`, and
 * what they return is ignored.
 */
interface Phases<First, Later> {
  /** May edit the event, or prevent it. */
  raised?(event: First): unknown;
  /** Reacts to the final payload, in the state before the change. */
  confirmed?(event: Later): unknown;
  /** Makes the change. A type has at most one, and its subtypes inherit it. */
  apply?(event: Later): unknown;
  /** Reacts in the state after the change, before the listeners. */
  applied?(event: Later): unknown;
}

/**
 * A rule for the event or question of that name: an object of {@link Phases}.
 *
 * ```js
 * world.handle('unit.damaged', {
 *   raised(event) {
 *     if (world.has(event.data.entityId, 'Shield')) event.prevent('It is shielded.');
 *   },
 * });
 * ```
 */
export type Handler<S extends Schema, Name> =
  Name extends HeardName<S>
    ? Phases<RaisedEvent<S, Editable<DataOf<S, Name>>>, EventInfo<S, Frozen<DataOf<S, Name>>>>
    : Phases<
        QuestionEvent<S, Editable<DataOf<S, Name>>>,
        QuestionEvent<S, Editable<DataOf<S, Name>>>
      >;

/** Which events a handler gets, in what order, and until when. */
export interface HandleOptions {
  /** Aborting it removes the handler. */
  signal?: AbortSignal;
  /** Handle only the events with this routing key. For an entity, that lasts until it despawns. */
  key?: Key;
  /** An integer, by default 0. Within a phase, a lower one runs first, and then the older. */
  order?: number;
  /**
   * The handler ends when this entity despawns or, if it was added in a system's `onEntityAdded`
   * for that entity, when that leaves the query. One that is not alive is refused with
   * `STALE_ENTITY`.
   */
  owner?: Entity;
}

/** In the order of tw_handler_desc. */
const PHASE_NAMES = ['raised', 'confirmed', 'apply', 'applied'] as const;
type AnyHandler = Phases<HandledEvent, HandledEvent>;

class HandledEvent extends EventView {
  readonly #core: Core;
  #address: Address;

  constructor(core: Core, address: Address, description: Address) {
    super(core, address, description);
    this.#core = core;
    this.#address = address;
  }

  static end(event: HandledEvent): void {
    event.#address = 0;
    EventView.detach(event);
  }

  /** A getter, so that it still works when it is destructured. */
  get prevent(): (reason?: string) => void {
    return (reason) => {
      const { api, scratch } = this.#core;
      if (!this.#address) fail('WRONG_PHASE', `Prevent '${this.type}' before its handler returns.`);
      scratch.during(() =>
        api.prevent(this.#address, reason === undefined ? 0 : scratch.name(reason, 'A reason')),
      );
    };
  }
}

function refuseWaiting(phase: string, name: string, what: string): never {
  fail(
    'INVALID_ARGUMENT',
    `The phase \`${phase}\` of '${name}' cannot ${what}: nothing could undo what it did later. Wait in an animation, or post an event.`,
  );
}

class HandlerCall extends Subscription<AnyHandler> {
  constructor(
    core: Core,
    phases: AnyHandler,
    private readonly isQuestion: boolean,
  ) {
    super(core, phases);
  }

  call(address: Address, description: Address): void {
    const { api, scratch } = this.core;
    const event = new HandledEvent(this.core, address, description);
    const edits = this.isQuestion || event.phase === 'raised';
    // So that `event.amount = 0`, for `event.data.amount`, throws.
    if (edits) Object.preventExtensions(event);
    else freezeDeeply(Object.freeze(event).data);
    const { top } = scratch;
    try {
      const result = this.callback[event.phase as keyof AnyHandler]!(event);
      if (edits) api.edit(address, (EventView.typeOf(event) as ValueType).encode(event.data));
      if (isThenable(result)) this.objectToPromise(event, edits);
      if (result && tagOf(result).endsWith('Generator'))
        refuseWaiting(event.phase, event.type, 'return a generator');
    } catch (error) {
      // This only cut the handler short: `ask` throws it.
      const isOffence =
        this.isQuestion && error instanceof TickwireError && error.code === 'READ_ONLY';
      if (!isOffence) throw error;
    } finally {
      HandledEvent.end(event);
      scratch.release(top);
    }
  }

  /** In the phases that only follow the change, it may well be harmless, as with `audio.play()`. */
  private objectToPromise({ phase, type }: HandledEvent, edits: boolean): void {
    if (edits || phase === 'apply') refuseWaiting(phase, type, 'return a promise');
    warnOnce(
      this.core,
      `The phase \`${phase}\` of '${type}' returned a promise, which no undo covers. Start it from a listener.`,
      'promise',
    );
  }
}

export function handle(
  core: Core,
  owner: Owner,
  name: string,
  handler: object,
  options: HandleOptions = {},
): Unsubscribe {
  const typeOf = () => core.types.declared(name, EVENTS | QUESTIONS);
  const { layout } = typeOf();
  const {
    signal,
    key,
    order = 0,
  } = checkOptions('handle', options, ['signal', 'key', 'order', 'owner']);
  const endsWith = checkOwner(options.owner);
  checkInteger('The option `order`', order, -(2 ** 31), 2 ** 31 - 1);
  if (key !== undefined) checkKey(name, key);
  if (typeof handler === 'function')
    refuse('A handler', 'an object of phases, such as { apply: fn }', handler);
  const given = checkOptions('A handler', handler as AnyHandler, PHASE_NAMES);
  const phases: AnyHandler = {};
  let bits = 0;
  PHASE_NAMES.forEach((phase, i) => {
    if (given[phase] === undefined) return;
    phases[phase] = checkFunction(`The phase \`${phase}\``, given[phase]).bind(given);
    bits |= 1 << i;
    if (isGenerator(given[phase])) refuseWaiting(phase, name, 'be a generator');
    if (tagOf(given[phase]) === 'AsyncFunction') refuseWaiting(phase, name, 'be async');
  });
  const call = new HandlerCall(core, phases, layout.kind === 'question');
  return call.start(owner, signal, (ref) =>
    withKey(core.scratch, key, (text, number) =>
      core.api.handle(owner.address, ref, typeOf().address, bits, text, number, order, endsWith),
    ),
  ).stop;
}

export function ask({ api, scratch, types }: Core, name: string, payload: unknown): unknown {
  const { address, codec, layout, struct } = types.declared(name, QUESTIONS);
  return scratch.during(() => {
    const at = scratch.zeroed(layout.size);
    struct.writeGiven(at, payload, 0);
    api.ask(address, at);
    return codec.read(at);
  });
}
