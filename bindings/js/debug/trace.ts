import type { Address } from '../runtime/abi.js';
import {
  checkArray,
  checkFunction,
  checkInteger,
  checkOptions,
  MAX_U32,
} from '../runtime/arguments.js';
import type { Core } from '../runtime/core.js';
import type { Key, Schema } from '../runtime/schema.js';
import { coreOf, type World } from '../runtime/world.js';
import { NameCache } from './name-cache.js';
import { type SubscriptionInfo, subscriptionsOf } from './subscriptions.js';
import { type SystemTime, SystemTimes } from './system-times.js';
import { type Watcher, watch } from './tap.js';
import type { TappedEvent } from './tapped-event.js';
import { type TraceWarning, Warnings } from './warnings.js';

/** An event that a trace has kept. */
export interface TracedEvent {
  /** Counts the events of this trace, from 1. */
  sequence: number;
  /** The tick count when it was emitted. */
  tick: number;
  /** Its own name, which may be that of a subtype. */
  type: string;
  /** The payload, as the `raised` handlers left it. */
  data: unknown;
  /** Its routing key, if it has one. */
  key: Key | undefined;
  /** The system that emitted it. Absent for outside code, posts and replays. */
  emitter: string | undefined;
  /** The event during which it was emitted, even if that has left the trace. */
  cause: TracedEvent | undefined;
  /** Whether a handler prevented it. */
  prevented: boolean;
  /** Why it was prevented, if the handler said. */
  reason: string | undefined;
  /** It was part of a preview, or of an input that failed. */
  undone: boolean;
}

/** What a trace keeps, and what it warns of. */
export interface TraceOptions {
  /** How many events to keep; by default 1,000. */
  capacity?: number;
  /** Names to give no warning about. */
  ignore?: readonly string[];
  /**
   * After this many ticks, warn of names that nobody has emitted. By default, only undeclared names
   * are checked, after 600.
   */
  patience?: number;
  /** Gets each warning. By default, logs its message with `console.warn`. */
  onWarning?: (warning: TraceWarning) => void;
}

const logWarning = ({ message }: TraceWarning) => console.warn('%s', `tickwire: ${message}`);

export function checkTraceOptions(options: TraceOptions): Required<TraceOptions> {
  checkOptions('trace', options, ['capacity', 'ignore', 'patience', 'onWarning']);
  const { capacity = 1000, ignore = [], patience = 600, onWarning = logWarning } = options;
  return {
    capacity: checkInteger('The option `capacity`', capacity, 1, MAX_U32),
    ignore: checkArray('The option `ignore`', ignore),
    patience: checkInteger('The option `patience`', patience, 1, MAX_U32),
    onWarning: checkFunction('The option `onWarning`', onWarning),
  };
}

/** An event that has been raised, and may yet cause others. */
interface Open {
  id: number;
  traced: TracedEvent;
  immediate: boolean;
}

/** A world's recent events, and what they suggest is wrong. It comes from {@link trace}. */
export class Trace {
  private readonly ring: TracedEvent[] = [];
  private readonly capacity: number;
  private sequence = 0;
  private inputFrom = 0;
  /** The last event at each place in C's memory, of which there are about as many as levels. */
  private readonly open = new Map<Address, Open>();
  /** Outside code hears an input from its log, where only an event's id tells which it is. */
  private readonly byId: Open[] = [];
  private readonly emitters = new NameCache();
  private readonly checks: Warnings;
  private readonly times = new SystemTimes();
  private readonly unwatch: () => void;

  /** @internal */
  constructor(
    private readonly core: Core,
    options: TraceOptions,
    private readonly onEvent?: (event: TracedEvent) => void,
  ) {
    const { capacity, ignore, patience, onWarning } = checkTraceOptions(options);
    this.capacity = capacity;
    this.checks = new Warnings(core, ignore, onWarning);
    let ticksLeft = patience;
    const awaited = options.patience === undefined ? 'undeclared' : 'all';
    const watcher: Watcher = {
      raised: (event, immediate) => this.raise(event, immediate),
      decided: (event, prevented) => this.decide(event, prevented),
      updating: (system) => {
        this.times.turnOf(system);
        if (system === undefined && --ticksLeft === 0) this.checks.checkNeverEmitted(awaited);
      },
      inputBegins: () => {
        this.inputFrom = this.sequence;
        this.checks.endRound();
      },
      inputUndone: () => {
        const kept = Math.max(this.inputFrom, this.sequence - this.ring.length);
        for (let i = kept; i < this.sequence; i++) this.ring[i % this.capacity].undone = true;
        this.checks.endRound();
      },
      restored: () => this.checks.endRound(),
    };
    this.unwatch = watch(core, watcher);
  }

  /** The events that it has kept, oldest first. Questions are not traced. */
  events(): TracedEvent[] {
    const split = this.sequence % this.capacity;
    return [...this.ring.slice(split), ...this.ring.slice(0, split)];
  }

  /** The warnings given so far, up to 1,000. */
  get warnings(): readonly TraceWarning[] {
    return [...this.checks.given];
  }

  /** Warns now of the names that are listened to but have not been emitted, other than requests. */
  checkNeverEmitted(): void {
    this.checks.checkNeverEmitted('all');
  }

  /** Who listens to, handles and reads what, in order of subscription. */
  subscriptions(): SubscriptionInfo[] {
    return subscriptionsOf(this.core);
  }

  /** The time that each system takes in a tick, in the order that they were added. */
  systems(): SystemTime[] {
    return this.times.list(this.core);
  }

  /** Ends the trace. Its events and warnings stay. */
  stop(): void {
    this.unwatch();
  }

  private raise(event: TappedEvent, immediate: boolean): void {
    const traced: TracedEvent = {
      sequence: this.sequence + 1,
      tick: event.tick,
      type: event.type,
      data: event.data,
      key: event.key,
      emitter: this.emitters.read(this.core.heap, event.emitter),
      cause: event.parentAddress ? this.causeOf(event) : undefined,
      prevented: false,
      reason: undefined,
      undone: false,
    };
    const open = { id: event.id, traced, immediate };
    this.open.set(event.address, open);
    this.byId[event.id % this.capacity] = open;
    this.ring[this.sequence++ % this.capacity] = traced;
    this.checks.noteEmitted(traced.type);
    this.onEvent?.(traced);
  }

  /** Finds none if the trace began within the cause. */
  private causeOf({ parentAddress, parentId }: TappedEvent): TracedEvent | undefined {
    const open = this.open.get(parentAddress);
    const parent = open?.id === parentId ? open : this.byId[parentId % this.capacity];
    return parent?.id === parentId ? parent.traced : undefined;
  }

  private decide(event: TappedEvent, prevented: boolean): void {
    const open = this.open.get(event.address);
    if (open?.id !== event.id) return;
    const { traced } = open;
    if (event.mayBeEdited) {
      traced.data = event.data;
      traced.key = event.key;
    }
    traced.prevented = prevented;
    traced.reason = event.reason;
    // A replay has no emitters to tell apart, and repeats only what the generative world did.
    if (!prevented && !open.immediate && !event.isReplayed) this.checks.checkRepeat(traced);
  }
}

/** Starts to keep a world's recent events. Until then, and after `stop`, that costs one branch. */
export function trace<S extends Schema>(world: World<S>, options: TraceOptions = {}): Trace {
  return new Trace(coreOf(world), options);
}
