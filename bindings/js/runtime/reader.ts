import { type Address, EVENTS, type Ref } from './abi.js';
import { checkInteger, checkOptions, MAX_U32, refuse } from './arguments.js';
import { Backlog } from './backlog.js';
import type { Core, OutsideReader } from './core.js';
import { fail } from './error.js';
import { EventColumns } from './event-columns.js';
import type { Columns, HeardName, Payload, Schema, Tagged } from './schema.js';
import { type Owner, Subscription } from './subscription.js';
import { freezeDeeply, type ValueType } from './value-type.js';

/** The modes of a reader, in the order of `tw_read_mode`. */
const MODES = ['cursor', 'lastTick'] as const;
const NO_EVENTS = Object.freeze([]);

/** Which events a reader gives, and how long it holds them. */
export interface ReaderOptions {
  /** `cursor`, the default, gives what has not been read; `lastTick`, the previous tick's events. */
  mode?: (typeof MODES)[number];
  /**
   * Holds events until this cursor has read them. By default, those of tick N expire as tick N+2
   * begins. With 1,048,576 unread, an emit fails with `LIMIT_EXCEEDED`.
   */
  lossless?: boolean;
  /** Aborting it closes the reader. */
  signal?: AbortSignal;
}

/** One name, or an array of them. */
export type ReadNames<S extends Schema> = HeardName<S> | readonly HeardName<S>[];

/** What a reader gives for each event: the payload, or for an array of names `{ type, data }`. */
type Item<S extends Schema, Names> = Names extends readonly (infer Name)[]
  ? Tagged<S, Name>
  : Payload<S, Names>;

/** The options of a reader of the previous tick's events. */
export type LastTickOptions = ReaderOptions & {
  /** Gives the previous tick's events, whatever the order of the systems. */
  mode: 'lastTick';
};

/** What the compiler says of a call that would change a frozen array. */
type CopyFirst = 'This array is frozen. Change a copy: [...events]';

/**
 * An array that cannot be changed. Unlike a `readonly` one, it fits wherever an array is wanted, and
 * an array fits wherever it is.
 */
interface FrozenArray<Each> extends Array<Each> {
  readonly [index: number]: Each;
  /** A compile error: change a copy. */
  copyWithin(this: CopyFirst, target: number, start: number, end?: number): this;
  /** A compile error: change a copy. */
  fill(this: CopyFirst, value: Each, start?: number, end?: number): this;
  /** A compile error: change a copy. */
  pop(this: CopyFirst): Each | undefined;
  /** A compile error: change a copy. */
  push(this: CopyFirst, ...items: Each[]): number;
  /** A compile error: change a copy. */
  reverse(this: CopyFirst): Each[];
  /** A compile error: change a copy. */
  shift(this: CopyFirst): Each | undefined;
  /** A compile error: change a copy. */
  sort(this: CopyFirst, compare?: (a: Each, b: Each) => number): this;
  /** A compile error: change a copy. */
  splice(this: CopyFirst, start: number, count?: number, ...items: Each[]): Each[];
  /** A compile error: change a copy. */
  unshift(this: CopyFirst, ...items: Each[]): number;
}

/** A {@link Reader} in the mode `lastTick`. */
export type LastTickReader<S extends Schema, Names extends ReadNames<S>> = {
  /** The previous tick's events, oldest first: the same frozen array for the whole tick. */
  read(): FrozenArray<Readonly<Item<S, Names>>>;
} & Reader<S, Names>;

/** Takes a stretch of events of one type. */
type RunVisitor = (type: ValueType, at: Address, length: number) => void;

/** The subscription of a reader that is no rule, and so must outlast a rewind. */
class OutsideSubscription extends Subscription implements OutsideReader {
  constructor(
    core: Core,
    readonly names: readonly string[],
    readonly backlog: Backlog,
    readonly reopen: () => Subscription,
    private readonly use: (subscription: Subscription) => void,
  ) {
    super(core, undefined);
  }

  resume(): void {
    this.use(this);
  }

  override revived(): void {
    super.revived();
    this.core.readers.add(this);
  }

  override released(): void {
    super.released();
    this.core.readers.delete(this);
  }
}

/**
 * Holds events for reading later, in order and in bulk. It comes from {@link World.reader} or
 * {@link System.reader}.
 */
export class Reader<S extends Schema = Schema, Names extends ReadNames<S> = ReadNames<S>> {
  private subscription!: Subscription;
  /** Absent in a system's reader, which rewinds. */
  private backlog: Backlog | undefined;
  /** Absent if the reader was given an array. */
  private readonly name: string | undefined;
  private readonly isCursor: boolean;
  private lastTick: { reading: number; rewinds: number; events: unknown } | undefined;
  private arrays: EventColumns | undefined;

  /** @internal */
  constructor(
    private readonly core: Core,
    owner: Owner,
    names: Names,
    options: ReaderOptions = {},
  ) {
    const known = ['mode', 'lossless', 'signal'] as const;
    const { mode = 'cursor', lossless, signal } = checkOptions('A reader', options, known);
    if (!MODES.includes(mode)) refuse('The option `mode`', "'cursor' or 'lastTick'", mode);
    const listed = [names].flat() as string[];
    this.name = Array.isArray(names) ? undefined : listed[0];
    this.isCursor = mode === 'cursor';
    const addressesOf = () => listed.map((name) => core.types.declared(name, EVENTS).address);
    const subscribe = (ref: Ref) =>
      core.scratch.during(() => {
        const list = core.scratch.words([...addressesOf(), 0]);
        return core.api.add_reader(
          owner.address,
          ref,
          list,
          MODES.indexOf(mode),
          Boolean(lossless),
        );
      });
    const use = (subscription: Subscription) => (this.subscription = subscription);
    const open = (): Subscription => {
      addressesOf(); // a wrong name is refused even if the signal has aborted
      const subscription = core.isOutside(owner)
        ? new OutsideSubscription(core, listed, (this.backlog ??= new Backlog(core)), open, use)
        : new Subscription(core, undefined);
      this.lastTick = undefined;
      return use(subscription.start(owner, signal, subscribe));
    };
    open();
  }

  /**
   * The events, oldest first. A cursor takes no more than `max`, and leaves the rest unread. With
   * `lastTick`, the same frozen array for the whole tick.
   */
  read(max?: number): Item<S, Names>[] {
    const count = this.take(max);
    if (this.isCursor) return this.decode(count);
    if (count === 0) {
      this.lastTick = undefined;
      return NO_EVENTS as never;
    }
    const reading = this.core.api.reading(this.subscription.node);
    const {
      lastTick,
      core: { rewindCount: rewinds },
    } = this;
    if (lastTick?.reading === reading && lastTick.rewinds === rewinds)
      return lastTick.events as never;
    const events = freezeDeeply(this.decode(count));
    this.lastTick = { reading, rewinds, events };
    return events as never;
  }

  /**
   * Reads as one typed array for each numeric field, with no object for each event. The next call
   * reuses the arrays.
   *
   * @throws `INVALID_ARGUMENT` if the reader was given an array of names.
   */
  columns(max?: number): {
    /** How many events were read. */
    readonly count: number;
  } & Readonly<Columns<S, Names>> {
    const name =
      this.name ??
      fail('INVALID_ARGUMENT', 'Only a reader of one name has columns. Use read for an array.');
    const type = this.core.types.declared(name, EVENTS);
    if (this.arrays?.type !== type) this.arrays = new EventColumns(this.core, type);
    const count = this.take(max);
    this.forRuns(count);
    return this.arrays.gather(this.subscription.node, count) as never;
  }

  /** How many events a read would give that no read has given yet. */
  get unread(): number {
    const { node } = this.subscription;
    return node && this.core.api.unread(node);
  }

  /** How many events have expired unread. It is 0 once the reader has closed. */
  get missed(): number {
    const { node } = this.subscription;
    return node && this.core.api.missed(node);
  }

  /** Lets go of the events. A closed reader reads nothing. A system's readers close with it. */
  close(): void {
    this.subscription.stop();
  }

  private take(max = MAX_U32): number {
    const { core, subscription } = this;
    if (core.ended) throw core.ended;
    checkInteger('The most events to read', max, 0, MAX_U32);
    return subscription.node && core.api.read(subscription.node, max);
  }

  private decode(count: number): Item<S, Names>[] {
    const events: unknown[] = [];
    this.forRuns(count, ({ name, codec, layout: { size } }, at, length) => {
      for (let i = 0; i < length; i++) {
        const data = codec.read(at + i * size);
        events.push(this.name ? data : { type: name, data });
      }
    });
    return events as never;
  }

  /** It also tells the backlog what has been read. */
  private forRuns(count: number, visit?: RunVisitor): void {
    const { api, heap, scratch, types } = this.core;
    const { top } = scratch;
    const out = scratch.alloc(20);
    try {
      for (let run = 0, row = 0; row < count; run++) {
        api.describe_run(this.subscription.node, run, out);
        const length = heap.u32[(out >> 2) + 2];
        const mark = heap.u32[(out >> 2) + 3];
        if (mark) this.backlog!.note(mark, heap.u32[(out >> 2) + 4] + length);
        visit?.(types.withId(heap.u32[out >> 2]), heap.u32[(out >> 2) + 1], length);
        row += length;
      }
    } finally {
      scratch.release(top);
    }
  }
}
