import type { Address } from '../runtime/abi.js';
import {
  checkArray,
  checkFunction,
  checkInteger,
  checkOptions,
  MAX_U32,
} from '../runtime/arguments.js';
import type { Core } from '../runtime/core.js';
import { EventView } from '../runtime/event.js';
import { readText } from '../runtime/heap.js';
import type { Key, Schema } from '../runtime/schema.js';
import { coreOf, type World } from '../runtime/world.js';
import { type SubscriptionInfo, subscriptionsOf } from './subscriptions.js';
import { type SystemTime, SystemTimes } from './system-times.js';
import { type Watcher, watch } from './tap.js';
import { type TraceWarning, Warnings } from './warnings.js';
import { KEY_WORDS, keyFrom, nameAt } from './words.js';

export interface TracedEvent {
  /** Counts the events of this trace, from 1. */
  sequence: number;
  tick: number;
  type: string;
  /** As the `raised` handlers left it. */
  data: unknown;
  key: Key | undefined;
  /** The system that emitted it. Absent for outside code, posts and replays. */
  emitter: string | undefined;
  /** The event during which it was emitted, even if that has left the trace. */
  cause: TracedEvent | undefined;
  prevented: boolean;
  reason: string | undefined;
  /** It was part of a preview, or of an input that failed. */
  undone: boolean;
}

export interface TraceOptions {
  /** How many events to keep; by default 1,000. */
  capacity?: number;
  /** Names to give no warning about. */
  ignore?: readonly string[];
  /** After this many ticks, warn of names that nobody has emitted; by default 600. */
  patience?: number;
  /** By default, logs the message with `console.warn`. */
  onWarning?: (warning: TraceWarning) => void;
}

const logWarning = ({ message }: TraceWarning) => console.warn('%s', `tickwire: ${message}`);

/** An event that has been raised, and may yet cause others. */
interface Open {
  id: number;
  traced: TracedEvent;
  immediate: boolean;
}

/** A world's recent events, and what they suggest is wrong. */
export class Trace {
  private readonly ring: TracedEvent[] = [];
  private readonly capacity: number;
  private sequence = 0;
  private inputFrom = 0;
  /** By depth. */
  private readonly open: (Open | undefined)[] = [];
  private readonly checks: Warnings;
  private readonly times = new SystemTimes();
  private readonly unwatch: () => void;

  constructor(
    private readonly core: Core,
    options: TraceOptions,
  ) {
    checkOptions('trace', options, ['capacity', 'ignore', 'patience', 'onWarning']);
    const { capacity = 1000, ignore = [], patience = 600, onWarning = logWarning } = options;
    this.capacity = checkInteger('The option `capacity`', capacity, 1, MAX_U32);
    let ticksLeft = checkInteger('The option `patience`', patience, 1, MAX_U32);
    this.checks = new Warnings(
      core,
      checkArray('The option `ignore`', ignore),
      checkFunction('The option `onWarning`', onWarning),
    );
    const watcher: Watcher = {
      raised: (event, immediate) => this.raise(event, immediate),
      decided: (event, prevented) => this.decide(event, prevented),
      updating: (system) => {
        this.times.turnOf(system);
        if (system === undefined && --ticksLeft === 0) this.checks.checkNeverEmitted();
      },
      inputBegins: () => {
        this.inputFrom = this.sequence;
        this.checks.forgetTick();
      },
      inputUndone: () => {
        const kept = Math.max(this.inputFrom, this.sequence - this.ring.length);
        for (let i = kept; i < this.sequence; i++) this.ring[i % this.capacity].undone = true;
        this.checks.forgetTick();
      },
    };
    this.unwatch = watch(core, watcher);
  }

  /** Oldest first. */
  events(): TracedEvent[] {
    const split = this.sequence % this.capacity;
    return [...this.ring.slice(split), ...this.ring.slice(0, split)];
  }

  /** Those given so far. */
  get warnings(): readonly TraceWarning[] {
    return [...this.checks.given];
  }

  /** Warns now of the names that are listened to but have not been emitted. */
  checkNeverEmitted(): void {
    this.checks.checkNeverEmitted();
  }

  /** Who listens to, handles and reads what, in order of subscription. */
  subscriptions(): SubscriptionInfo[] {
    return subscriptionsOf(this.core);
  }

  systems(): SystemTime[] {
    return this.times.list(this.core);
  }

  /** What has been traced stays. */
  stop(): void {
    this.unwatch();
  }

  private origin(event: Address) {
    const { api, heap, scratch } = this.core;
    const words = scratch.readWords(KEY_WORDS + 4, (out) => api.describe_origin(event, out));
    const [depth, emitter, reason, length] = words.slice(KEY_WORDS);
    return {
      depth,
      key: keyFrom(heap, words),
      emitter: nameAt(heap, emitter),
      reason: length ? readText(heap, reason, length) : undefined,
    };
  }

  private raise(event: Address, immediate: boolean): void {
    const { core, open } = this;
    const { id, type, data, parent } = new EventView(core, event);
    const { depth, key, emitter } = this.origin(event);
    open.length = depth;
    // An entity hook is a level with no event, and the trace may have begun within the cause.
    const cause = open.findLast(
      (each) => each?.id === parent?.id && each?.traced.type === parent?.type,
    )?.traced;
    const traced: TracedEvent = {
      ...{
        sequence: this.sequence + 1,
        tick: core.api.tick_count() >>> 0,
        type,
        data,
        key,
        emitter,
      },
      ...{ cause, prevented: false, reason: undefined, undone: false },
    };
    open[depth] = { id, traced, immediate };
    this.ring[this.sequence++ % this.capacity] = traced;
    this.checks.noteEmitted(type);
  }

  private decide(event: Address, prevented: boolean): void {
    const { id, data } = new EventView(this.core, event);
    const { depth, key, reason } = this.origin(event);
    const open = this.open[depth];
    if (open?.id !== id) return;
    Object.assign(open.traced, { data, key, prevented, reason });
    if (!prevented && !open.immediate) this.checks.checkRepeat(open.traced);
  }
}

/** Starts to keep a world's recent events. Until then, and after `stop`, that costs one branch. */
export function trace<S extends Schema>(world: World<S>, options: TraceOptions = {}): Trace {
  return new Trace(coreOf(world), options);
}
