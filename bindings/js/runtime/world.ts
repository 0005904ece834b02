import { COMPONENTS, EVENTS, REQUESTS, RESOURCES } from './abi.js';
import { checkEntity, checkNumber, isEntity, refuse } from './arguments.js';
import { type Checkpoint, rewind, takeCheckpoint } from './checkpoint.js';
import { get, getField, set, setField, spawn } from './components.js';
import type { Core } from './core.js';
import { TickwireError } from './error.js';
import { emit, EventBus, type ListenOptions } from './event-bus.js';
import { type EventInfo, EventView, type HandledName } from './event.js';
import { ask, handle, type HandleOptions, type Handler } from './handler.js';
import { internal } from './internal.js';
import type { Migrations } from './migrate.js';
import { checkPlayer, playerOrAll } from './players.js';
import { Query, type QueryOptions } from './query.js';
import { createRandom, type Random } from './random.js';
import {
  type LastTickOptions,
  type LastTickReader,
  Reader,
  type ReaderOptions,
  type ReadNames,
} from './reader.js';
import { reload, type Reloadable } from './reload.js';
import { addSystem, getSystem, removeSystem } from './schedule.js';
import type {
  Component,
  ComponentName,
  Entity,
  EventName,
  Frozen,
  HeardName,
  Key,
  Listener,
  Pattern,
  Payload,
  PayloadArguments,
  Question,
  QuestionName,
  RequestName,
  Resource,
  ResourceName,
  Schema,
} from './schema.js';
import { warnOnce } from './slips.js';
import {
  type Bytes,
  type FileBytes,
  hash,
  restore,
  snapshot,
  type SnapshotOptions,
} from './state.js';
import { OUTSIDE, type Unsubscribe } from './subscription.js';
import type { System, SystemFor } from './system.js';
import { Writer } from './writer.js';

/** What a call of `advance` did. */
export interface Progress {
  /** How many ticks it ran. */
  ticks: number;
  /** How far time has come toward the next tick, from 0 up to 1. Use it to draw between ticks. */
  alpha: number;
}

/**
 * A bus, entities and systems, in a WebAssembly instance of their own. {@link createWorld} makes
 * one.
 *
 * A call that fails throws a {@link TickwireError}, and changes nothing. These codes are common to
 * many calls:
 *
 * - `UNKNOWN_NAME` or `WRONG_KIND`: the name is not declared, or is declared as something else.
 * - `INVALID_VALUE`: a payload, component or resource does not fit its declaration.
 * - `READ_ONLY`: a question, a replay, a playback or a rollback match forbids the change.
 * - `OUT_OF_MEMORY`: the world's `memory` is full.
 * - `TRAPPED` or `DISPOSED`: the world has ended.
 */
export class World<S extends Schema = Schema> {
  /** @internal */
  readonly [internal]: Core;
  /** Seeded random numbers, which C draws from too. Their state is part of a snapshot. */
  readonly random: Random;
  private readonly bus: EventBus<S>;

  /** @internal */
  constructor(core: Core) {
    this[internal] = core;
    this.bus = new EventBus(core, OUTSIDE);
    this.random = createRandom(core);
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

  /**
   * Listens to a name, or to a pattern such as `'score.*'`, whose listener gets `{ type, data }`.
   * It is the same as the bus's {@link EventBus.on}. What a listener throws goes to `onError`.
   */
  listen<Name extends HeardName<S> | Pattern<S>>(
    name: Name,
    listener: Listener<S, Name>,
    options?: ListenOptions,
  ): Unsubscribe {
    return this.bus.on(name, listener, options);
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
    return this.bus.onForEntity(name, key, listener, options);
  }

  /** The world's bus, which has every call for events and no access to entities. */
  getEventBus(): EventBus<S> {
    return this.bus;
  }

  /**
   * Adds a rule that belongs to no system, for a declared event, request or question. Returns a
   * function that removes it.
   *
   * @throws `INVALID_ARGUMENT` if a phase is `async` or a generator.
   */
  handle<Name extends HandledName<S>>(
    name: Name,
    handler: Handler<S, Name>,
    options?: HandleOptions,
  ): Unsubscribe {
    return handle(this[internal], OUTSIDE, name, handler, options);
  }

  /**
   * Runs a question's handlers, and returns the payload as they leave it. Fields that are left out
   * start at zero or empty.
   *
   * @throws `READ_ONLY` if a handler tries to change the world.
   */
  ask<Name extends QuestionName<S>>(
    name: Name,
    payload: Partial<Question<S, Name>> = {},
  ): Question<S, Name> {
    return ask(this[internal], name, payload) as never;
  }

  /**
   * For a rule, during a generative input: waits for a player to send a request, and returns its
   * payload. At first it throws, to end the input, so let that error pass. With the answer, the
   * rules run again from that input's start, and so must depend only on the world.
   */
  choose<Name extends RequestName<S>>(player: number, name: Name): Payload<S, Name> {
    const { api, types } = this[internal];
    const type = types.declared(name, REQUESTS);
    return type.read(api.choose(checkPlayer('A player', player), type.address)) as never;
  }

  /** The event whose listener or handler is running, if any, as a frozen copy with its causes. */
  get currentEvent(): EventInfo<S> | undefined {
    const core = this[internal];
    return EventView.frozen(core, core.api.current_event()) as never;
  }

  /**
   * Opens a reader of the previous tick's events, which gives one frozen array for a whole tick.
   */
  reader<const Names extends ReadNames<S>>(
    names: Names,
    options: LastTickOptions,
  ): LastTickReader<S, Names>;
  /**
   * Opens a reader, which holds the declared events of a name, or of an array of names, from now
   * on. Open it once, and keep it.
   */
  reader<const Names extends ReadNames<S>>(names: Names, options?: ReaderOptions): Reader<S, Names>;
  reader(names: ReadNames<S>, options?: ReaderOptions): unknown {
    return new Reader(this[internal], OUTSIDE, names, options);
  }

  /** Looks a declared event up once, to emit it many times or in bulk. */
  writer<Name extends EventName<S>>(name: Name): Writer<S, Name> {
    return new Writer(this[internal], name);
  }

  /** Expires the unread events of a name and its subtypes, in every cursor that is not lossless. */
  clearEvents(name: HeardName<S>): void {
    const { api, types } = this[internal];
    api.clear_events(types.declared(name, EVENTS).address);
  }

  /**
   * Makes an entity with these components, emits `entity.spawned`, and returns the entity. Fields
   * that are left out start at their defaults, or else at zero.
   *
   * @throws `LIMIT_EXCEEDED` past 4,194,303 live entities.
   */
  spawn(components: { [Name in ComponentName<S>]?: Partial<Component<S, Name>> } = {}): Entity {
    return spawn(this[internal], components);
  }

  /**
   * Emits `entity.despawned`, and then removes the entity. Its descendants go too, children first.
   * Returns false if it is gone or already going.
   */
  despawn(entity: Entity): boolean {
    return isEntity(entity) && this[internal].despawn(entity);
  }

  /** Whether an entity has spawned and not yet gone. It is false for 0. */
  isAlive(entity: Entity): boolean {
    return isEntity(entity) && this[internal].api.is_alive(entity) === 1;
  }

  /**
   * Makes an entity the last child of `parent`, or with 0 the child of none.
   *
   * @throws `INVALID_ARGUMENT` for a cycle, or `STALE_ENTITY` if either is gone or going.
   */
  setParent(entity: Entity, parent: Entity): void {
    this[internal].api.set_parent(checkEntity(entity), checkEntity(parent));
  }

  /** An entity's parent, or 0 if it has none. */
  parent(entity: Entity): Entity {
    return isEntity(entity) ? this[internal].api.parent(entity) >>> 0 : 0;
  }

  /** A new array of an entity's children, in the order that they became so. */
  children(entity: Entity): Entity[] {
    const { api } = this[internal];
    const children = [];
    let child = isEntity(entity) ? api.first_child(entity) : 0;
    for (; child; child = api.next_sibling(child)) children.push(child >>> 0);
    return children;
  }

  /** Lets a player see an entity's secret components, or with no player everyone. */
  reveal(entity: Entity, ...player: [player: number] | []): void {
    this[internal].api.reveal(checkEntity(entity), playerOrAll(player));
  }

  /** Hides an entity's secret components again from a player, or with no player from everyone. */
  conceal(entity: Entity, ...player: [player: number] | []): void {
    this[internal].api.conceal(checkEntity(entity), playerOrAll(player));
  }

  /**
   * Whether a player may see an entity's secret components, or with no player everyone. It is for
   * rules: in a player's view, test whether the entity `has` the component.
   */
  isRevealed(entity: Entity, ...player: [player: number] | []): boolean {
    const viewers = playerOrAll(player);
    return isEntity(entity) && this[internal].api.is_revealed(entity, viewers) === 1;
  }

  /** Whether an entity has a component. One that is gone has none. */
  has(entity: Entity, component: ComponentName<S>): boolean {
    const { api, types } = this[internal];
    const { address } = types.declared(component, COMPONENTS);
    return isEntity(entity) && api.has(entity, address) === 1;
  }

  /** A frozen copy of an entity's component, or undefined if the entity lacks it. */
  get<Name extends ComponentName<S>>(
    entity: Entity,
    component: Name,
  ): Frozen<Component<S, Name>> | undefined {
    return get(this[internal], entity, component) as never;
  }

  /**
   * Adds or updates a component. Fields left out keep their value, or start as in a spawn.
   *
   * @throws `STALE_ENTITY` if the entity is not alive.
   */
  set<Name extends ComponentName<S>>(
    entity: Entity,
    component: Name,
    value: Partial<Component<S, Name>> = {},
  ): void {
    const core = this[internal];
    set(core, entity, core.types.declared(component, COMPONENTS), value);
  }

  /**
   * One field of a component, or undefined if the entity lacks the component. It costs less than
   * `get`.
   */
  getField<Name extends ComponentName<S>, Field extends keyof Component<S, Name> & string>(
    entity: Entity,
    component: Name,
    field: Field,
  ): Frozen<Component<S, Name>[Field]> | undefined {
    return getField(this[internal], entity, component, field) as never;
  }

  /**
   * Writes one field, and adds the component if the entity lacks it. It costs less than `set`.
   *
   * @throws `STALE_ENTITY` if the entity is not alive.
   */
  setField<Name extends ComponentName<S>, Field extends keyof Component<S, Name> & string>(
    entity: Entity,
    component: Name,
    field: Field,
    value: Component<S, Name>[Field],
  ): void {
    setField(this[internal], entity, component, field, value);
  }

  /** Takes a component from an entity. Returns false if the entity lacks it. */
  remove(entity: Entity, component: ComponentName<S>): boolean {
    const { api, types } = this[internal];
    const { address } = types.declared(component, COMPONENTS);
    return isEntity(entity) && api.remove(entity, address) === 1;
  }

  /** A frozen copy of a resource, which is data that the world has once. */
  resource<Name extends ResourceName<S>>(name: Name): Frozen<Resource<S, Name>> {
    const { api, types } = this[internal];
    const type = types.declared(name, RESOURCES);
    return type.readFrozen(api.resource(type.address)) as never;
  }

  /** Updates a resource. Fields that are left out keep their value. */
  setResource<Name extends ResourceName<S>>(name: Name, value: Partial<Resource<S, Name>>): void {
    const core = this[internal];
    set(core, 0, core.types.declared(name, RESOURCES), value);
  }

  /** A live query of the entities that have certain components. Make it once, and keep it. */
  query<Required extends ComponentName<S> = never, AnyOf extends ComponentName<S> = never>(
    options: QueryOptions<ComponentName<S>, Required, AnyOf> = {},
  ): Query<S, Required, AnyOf> {
    return new Query(this[internal], options);
  }

  /**
   * Adds a system, and runs its `onInitialize` now. If that throws, so does this, and the system is
   * not added.
   *
   * @throws `INVALID_SCHEDULE` if it repeats a name, closes a cycle or contradicts the stages.
   */
  addSystem(system: SystemFor<S>): void {
    addSystem(this as never, system as System);
  }

  /** Shuts the system down and ends its subscriptions. Returns false if it is not in this world. */
  removeSystem(system: SystemFor<S> | string): boolean {
    return removeSystem(this as never, system as System | string);
  }

  /**
   * The system of that name, if there is one. It finds C systems too, to enable, disable or remove
   * them.
   */
  getSystem(name: string): System<S> | undefined {
    return getSystem(this as never, name) as never;
  }

  /**
   * Runs one fixed step, even while paused: expires old unread events, emits the posts that are
   * due, and updates the systems.
   *
   * @throws `REENTRANT_CALL` in a listener or a hook.
   */
  tick(): void;
  tick(time?: unknown): void {
    if (typeof time === 'number')
      warnOnce(
        this[internal],
        'tick takes no time: it runs one fixed step. Call `advance(seconds)`.',
      );
    this[internal].api.tick();
  }

  /**
   * Lets time pass, and runs the ticks that fall due, up to `maxTicksPerAdvance`. Call it once a
   * frame, with the seconds since the last.
   *
   * @throws `REENTRANT_CALL` in a listener or a hook.
   */
  advance(seconds: number): Progress {
    const { api } = this[internal];
    return {
      ticks: api.advance(checkNumber('The time to advance', seconds)) >>> 0,
      alpha: api.alpha(),
    };
  }

  /** The seconds in a tick. */
  get step(): number {
    return this[internal].api.step();
  }

  /** How many ticks have begun. */
  get tickCount(): number {
    return this[internal].api.tick_count() >>> 0;
  }

  /** While it is true, `advance` runs no ticks. `tick` still runs one. */
  get paused(): boolean {
    return this[internal].api.paused() === 1;
  }

  /** Pauses or resumes `advance`. */
  set paused(paused: boolean) {
    this[internal].api.set_paused(Boolean(paused));
  }

  /** What `advance` multiplies its time by; at first 1. It does not act on `tick`. */
  get timeScale(): number {
    return this[internal].api.time_scale();
  }

  /** Sets the pace: 0.5 is half speed. */
  set timeScale(scale: number) {
    this[internal].api.set_time_scale(checkNumber('The time scale', scale));
  }

  /**
   * The state as bytes: all that decides the future, apart from code and what that keeps for
   * itself. With `{ player }`, it holds only what that player may know.
   */
  snapshot(options: SnapshotOptions = {}): FileBytes {
    return snapshot(this[internal], options);
  }

  /**
   * Replaces the state with a snapshot's, and emits `world.restored`. From inside the world, it
   * takes effect as the outermost call ends.
   *
   * @throws `SCHEMA_MISMATCH` if the snapshot does not fit the schema. For bad bytes,
   * `WRONG_FORMAT`, `UNSUPPORTED_VERSION`, `TRUNCATED_FILE` or `CORRUPT_FILE`.
   */
  restore(
    snapshot: Bytes,
    options?: {
      /** What becomes of the types that have changed since the snapshot was taken. */
      migrate?: Migrations<S>;
    },
  ): void {
    restore(this[internal], snapshot, options);
  }

  /**
   * Takes the rules of a newly built module, also after a trap. The state, observers and JS systems
   * carry on, and C's statics and heap start afresh. If it fails, nothing changes.
   *
   * @throws `WRONG_MODE` during a playback or a rollback match, and in an attached world.
   */
  reload(
    module: Reloadable,
    options?: {
      /** What becomes of the types that the new module has changed. */
      migrate?: Migrations;
    },
  ): void {
    reload(this[internal], module, options);
  }

  /**
   * Copies all that the rules own, C's statics and heap too, for {@link World.rewind}. It
   * overwrites and returns `reused`, if given, which suits taking one in every tick.
   *
   * @throws `REENTRANT_CALL` in a listener, a hook or a chunk loop, or `WRONG_MODE` in an attached
   * world.
   */
  checkpoint(reused?: Checkpoint): Checkpoint {
    return takeCheckpoint(this[internal], reused);
  }

  /**
   * Goes back, or forward, to one of this world's checkpoints. Listeners outside systems stay as
   * they are, and hear `world.restored`.
   *
   * @throws `INVALID_ARGUMENT` for another world's checkpoint, `WRONG_MODE` for one from before a
   * reload, or `REENTRANT_CALL` in a listener, a hook or a chunk loop.
   */
  rewind(checkpoint: Checkpoint): void {
    rewind(this[internal], checkpoint);
  }

  /**
   * 16 hexadecimal digits that cover the entities, components, resources and tick count. They are
   * the same on every platform.
   */
  hash(): string {
    return hash(this[internal]);
  }

  /** Shuts the systems down and ends the world. Optional: an unused world is garbage collected. */
  dispose(): void {
    const core = this[internal];
    core.remains = undefined;
    if (core.ended) return;
    core.asOneCall(() => {
      core.api.close();
      core.end(new TickwireError('DISPOSED', 'This world has been disposed. Create a new one.'));
    });
  }
}

/** For the optional entry points, which are given a world by their users. */
export function coreOf(world: unknown): Core {
  return world instanceof World
    ? world[internal]
    : refuse('A world', 'what createWorld returns', world);
}
