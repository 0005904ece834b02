// An event as handlers, listeners and animations see it: with its id, its phase and its causes.
import { type Address, EVENTS, playerOf, QUESTIONS } from './abi.js';
import { checkFunction } from './arguments.js';
import type { Core } from './core.js';
import { fail } from './error.js';
import type { Frozen, HeardName, Payload, Question, QuestionName, Schema } from './schema.js';
import { freezeDeeply, type Type } from './value-type.js';

/** The steps of an event's delivery, in the order of `tw_phase`. */
export const PHASES = ['heard', 'raised', 'confirmed', 'apply', 'applied', 'prevented'] as const;
/**
 * The step of an event's delivery that is running. Handlers run in `raised`, `confirmed`, `apply`
 * and `applied`, and listeners in `heard`. Only an animation sees `prevented`.
 */
export type Phase = (typeof PHASES)[number];

/** The names that may be handled: those of events, requests and questions. */
export type HandledName<S extends Schema> = HeardName<S> | QuestionName<S>;

/** The payload of the event or question of that name. */
export type DataOf<S extends Schema, Name> =
  Name extends HeardName<S> ? Payload<S, Name> : Question<S, Name>;

/**
 * An event that is being delivered, with its causes. A handler gets it as its argument, and a
 * listener as {@link World.currentEvent}.
 */
export interface EventInfo<S extends Schema = Schema, Data = unknown> {
  /** Counted from 1 in each outermost call and in each tick. A question has 0. */
  readonly id: number;
  /** The event's own name, which may be that of a subtype. */
  readonly type: HandledName<S>;
  /** The payload. */
  readonly data: Data;
  /** The step of its delivery that is running. */
  readonly phase: Phase;
  /** The player who sent this request, or the one that caused it. The game's own events have none. */
  readonly sender: number | undefined;
  /**
   * The event during which this one was emitted, if any. In a handler, read it before returning:
   * afterwards it throws `WRONG_PHASE`.
   */
  readonly parent: EventInfo<S> | undefined;
  /** The nearest ancestor of this name, or of a subtype of it, that the predicate accepts. */
  causedBy<Name extends HandledName<S>>(
    name: Name,
    predicate?: (cause: EventInfo<S, Frozen<DataOf<S, Name>>>) => unknown,
  ): EventInfo<S, Frozen<DataOf<S, Name>>> | undefined;
}

/** The word that an event's `parent` holds once it is too late to ask C for it. */
const GONE = -1;

export class EventView {
  readonly id: number;
  readonly type: string;
  data: unknown;
  readonly phase: Phase;
  readonly #core: Core;
  readonly #type: Type;
  readonly #sender: number;
  /** An address until it is first asked for. */
  #parent: Address | EventView | undefined;

  /** C gives a handler the description too, which saves a call. */
  constructor(core: Core, event: Address, description?: Address) {
    const { api, heap, scratch } = core;
    const { top } = scratch;
    if (!description) api.describe_event(event, (description = scratch.alloc(24)));
    const out = description >> 2;
    const { u32 } = heap;
    const typeId = u32[out];
    const payload = u32[out + 1];
    this.id = u32[out + 2];
    this.phase = PHASES[u32[out + 3]];
    this.#sender = heap.i32[out + 4];
    this.#parent = u32[out + 5];
    scratch.release(top);
    this.#type = core.types.ofEvent(typeId, payload);
    this.data = this.#type.read(payload);
    this.type = this.#type.name;
    this.#core = core;
  }

  /** A copy, with its causes, that may be kept. */
  static frozen(core: Core, event: Address): EventView | undefined {
    return event ? EventView.freeze(new EventView(core, event)) : undefined;
  }

  static freeze<View extends EventView>(view: View): View {
    if (view.#type.layout) freezeDeeply(view.data);
    void view.parent;
    return Object.freeze(view);
  }

  static typeOf(view: EventView): Type {
    return view.#type;
  }

  /** Call this before C's event ends, unless the view has been frozen. */
  static detach(view: EventView): void {
    if (typeof view.#parent === 'number' && view.#parent) view.#parent = GONE;
  }

  get sender(): number | undefined {
    return playerOf(this.#sender);
  }

  get parent(): EventView | undefined {
    if (this.#parent === GONE) {
      fail('WRONG_PHASE', `Read the causes of '${this.type}' before its handler returns.`);
    }
    if (typeof this.#parent === 'number') this.#parent = EventView.frozen(this.#core, this.#parent);
    return this.#parent;
  }

  causedBy(name: string, predicate?: (cause: EventView) => unknown): EventView | undefined {
    const { api, types } = this.#core;
    const known = types.find(name);
    const wanted = known && !known.layout ? known : types.declared(name, EVENTS | QUESTIONS);
    if (predicate !== undefined) checkFunction('The predicate of causedBy', predicate);
    for (let cause = this.parent; cause; cause = cause.parent) {
      const own = cause.#type;
      const fits = own.layout ? api.is_a(own.address, wanted.address) : own.name === name;
      if (fits && (!predicate || predicate(cause))) return cause;
    }
    return undefined;
  }
}
