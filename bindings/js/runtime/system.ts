import { checkOptions, isRecord, refuse } from './arguments.js';
import { fail } from './error.js';
import type { EventBus, ListenOptions } from './event-bus.js';
import type { HandledName } from './event.js';
import { handle, type HandleOptions, type Handler } from './handler.js';
import { internal } from './internal.js';
import type { Query, QueryOptions } from './query.js';
import {
  type LastTickOptions,
  type LastTickReader,
  Reader,
  type ReaderOptions,
  type ReadNames,
} from './reader.js';
import type { ComponentName, Entity, HeardName, Key, Listener, Pattern, Schema } from './schema.js';
import { warnOnce } from './slips.js';
import type { Owner, Unsubscribe } from './subscription.js';
import type { World } from './world.js';

/** The stages of a tick, in order. */
export const STAGES = ['first', 'preUpdate', 'update', 'postUpdate', 'last'] as const;
/**
 * The part of a tick in which a system updates. In order: `first`, `preUpdate`, `update`,
 * `postUpdate`, `last`.
 */
export type Stage = (typeof STAGES)[number];

/** A system's name, its query and its place in the schedule. */
export interface SystemOptions<S extends Schema = Schema> {
  /** No other system of the world, in C or JS, may have it. */
  name: string;
  /** Which entities are its `entities`, and reach its entity hooks. By default, none. */
  query?: QueryOptions<ComponentName<S>>;
  /** When it updates; by default in `update`. Within a stage, systems go in the order added. */
  stage?: Stage;
  /** The systems that this one precedes, by name. */
  before?: readonly string[];
  /** The systems that this one follows, by name. */
  after?: readonly string[];
  /** Whether to update in this tick. By default, it always does. */
  runIf?(world: World<S>): boolean;
}

/** What a system has once a world has added it. */
export interface Membership extends Owner {
  world: World;
  eventBus: EventBus;
  entities: Query;
  hasQuery: boolean;
  enabled: boolean;
}

export interface SystemState {
  options: SystemOptions;
  membership?: Membership;
  /** For while it is in no world. */
  enabled: boolean;
}

declare const needs: unique symbol;

/** A {@link System} whose schema is part of `S`. */
export interface SystemFor<S extends Schema> {
  /** @internal */
  readonly [internal]: SystemState;
  /** @internal */
  readonly [needs]?: (schema: S) => void;
}

/**
 * A piece of the game with a name, hooks, and subscriptions that end with it. Extend it, and define
 * the hooks that you need.
 *
 * ```js
 * class Falling extends System {
 *   constructor() {
 *     super({ name: 'falling', query: { required: ['Position'] } });
 *   }
 *
 *   onUpdate(dt) {
 *     this.entities.chunks(({ count, Position }) => {
 *       for (let row = 0; row < count; row++) Position.y[row] += 10 * dt;
 *     });
 *   }
 * }
 * ```
 */
export class System<S extends Schema = Schema> {
  /** The name in its options. */
  readonly name: string;
  /** @internal */
  readonly [internal]: SystemState;
  /** @internal */
  declare readonly [needs]?: (schema: S) => void;

  /** Makes a system, which does nothing until {@link World.addSystem} adds it. */
  constructor(options: SystemOptions<S>) {
    if (!isRecord(options))
      refuse("A system's options", "as in `super({ name: 'movement' })`", options);
    checkOptions('A system', options, ['name', 'query', 'stage', 'before', 'after', 'runIf']);
    if (typeof options.name !== 'string') refuse("A system's name", 'a string', options.name);
    this.name = options.name;
    this[internal] = { options: { ...options } as unknown as SystemOptions, enabled: true };
  }

  /** Runs when the system is added. Subscribe here. */
  onInitialize?(): void;
  /** Runs each tick, with the step in seconds. */
  onUpdate?(dt: number): void;
  /** Runs when the system is removed, or its world disposed. */
  onShutdown?(): void;
  /** An entity has joined the query. Those already in it are added after `onInitialize`. */
  onEntityAdded?(entity: Entity): void;
  /**
   * An entity has left the query. In a despawn it still has its components, and after a `remove` or
   * a restore it does not.
   */
  onEntityRemoved?(entity: Entity): void;
  /** Returns a copy of whatever the system keeps in its own fields, for a checkpoint to hold. */
  onCheckpoint?(): unknown;
  /** Gets that copy after a rewind's entity hooks. It may get the same one again, so keep it whole. */
  onRewind?(value: unknown): void;

  /**
   * The world that it was added to.
   *
   * @throws `INVALID_ARGUMENT` before then, as in a constructor.
   */
  get world(): World<S> {
    return membershipOf(this).world as unknown as World<S>;
  }

  /** The world's bus. What is subscribed through this ends with the system. */
  get eventBus(): EventBus<S> {
    return membershipOf(this).eventBus as unknown as EventBus<S>;
  }

  /** Its query. Without one, this holds nothing. */
  get entities(): Query<S> {
    const { entities, hasQuery, world } = membershipOf(this);
    if (!hasQuery && ('query' in this || 'query' in this.constructor))
      warnOfNoQuery(world[internal], this.name);
    return entities as unknown as Query<S>;
  }

  /** Whether it updates; at first true. A disabled system still listens. */
  get enabled(): boolean {
    const state = this[internal];
    return (state.membership?.removed === false ? state.membership : state).enabled;
  }

  /** Switches its update on or off. */
  set enabled(enabled: boolean) {
    const state = this[internal];
    state.enabled = Boolean(enabled);
    if (state.membership?.removed === false) state.membership.enabled = state.enabled;
  }

  /** As {@link EventBus.on}, until the system is removed. */
  listen<Name extends HeardName<S> | Pattern<S>>(
    name: Name,
    listener: Listener<S, Name>,
    options?: ListenOptions,
  ): Unsubscribe {
    return this.eventBus.on(name, listener, options);
  }

  /** As {@link EventBus.once}, until the system is removed. */
  listenOnce<Name extends HeardName<S> | Pattern<S>>(
    name: Name,
    listener: Listener<S, Name>,
    options?: ListenOptions,
  ): Unsubscribe {
    return this.eventBus.once(name, listener, options);
  }

  /** As {@link EventBus.onForEntity}, until the system is removed. */
  listenForEntity<Name extends HeardName<S>>(
    name: Name,
    key: Key,
    listener: Listener<S, Name>,
    options?: ListenOptions,
  ): Unsubscribe {
    return this.eventBus.onForEntity(name, key, listener, options);
  }

  /**
   * Adds a rule for an event or a question, as {@link World.handle} does, until the system is
   * removed.
   */
  handle<Name extends HandledName<S>>(
    name: Name,
    handler: Handler<S, Name>,
    options?: HandleOptions,
  ): Unsubscribe {
    const membership = membershipOf(this);
    return handle(membership.world[internal], membership, name, handler, options);
  }

  /** Opens a reader of the previous tick's events, which closes when the system is removed. */
  reader<const Names extends ReadNames<S>>(
    names: Names,
    options: LastTickOptions,
  ): LastTickReader<S, Names>;
  /**
   * Opens a reader, which holds the declared events of a name, or of an array of names, from now
   * until the system is removed.
   */
  reader<const Names extends ReadNames<S>>(names: Names, options?: ReaderOptions): Reader<S, Names>;
  reader(names: ReadNames<S>, options?: ReaderOptions): unknown {
    const membership = membershipOf(this);
    return new Reader(membership.world[internal], membership, names, options);
  }
}

export function warnOfNoQuery(world: object, name: string): void {
  warnOnce(
    world,
    `The system '${name}' has no entities. Pass \`query: { required: [...] }\` to the constructor.`,
    'query',
  );
}

export function membershipOf(system: { name: string; [internal]: SystemState }): Membership {
  return (
    system[internal].membership ??
    fail(
      'INVALID_ARGUMENT',
      `The system '${system.name}' is in no world yet. Do this in onInitialize.`,
    )
  );
}
