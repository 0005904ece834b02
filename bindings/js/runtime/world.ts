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

export interface Progress {
  ticks: number;
  /** How far time has come toward the next tick, from 0 up to 1. */
  alpha: number;
}

/** A bus, entities and systems, in a WebAssembly instance of their own. */
export class World<S extends Schema = Schema> {
  readonly [internal]: Core;
  /** Seeded numbers, which C draws from too. */
  readonly random: Random;
  private readonly bus: EventBus<S>;

  constructor(core: Core) {
    this[internal] = core;
    this.bus = new EventBus(core, OUTSIDE);
    this.random = createRandom(core);
  }

  /** Delivers now, depth-first. Returns false if the event was prevented. */
  emit<Name extends EventName<S>>(
    name: Name,
    ...payload: PayloadArguments<Payload<S, Name>>
  ): boolean;
  emit(name: string, payload?: unknown, further?: unknown): boolean {
    return emit(this[internal], name, payload, further);
  }

  /** Listens to a name, or to a pattern such as `'score.*'`. */
  listen<Name extends HeardName<S> | Pattern<S>>(
    name: Name,
    listener: Listener<S, Name>,
    options?: ListenOptions,
  ): Unsubscribe {
    return this.bus.on(name, listener, options);
  }

  /** Listens to the events with one routing key. For an entity, that lasts until it despawns. */
  onForEntity<Name extends HeardName<S>>(
    name: Name,
    key: Key,
    listener: Listener<S, Name>,
    options?: ListenOptions,
  ): Unsubscribe {
    return this.bus.onForEntity(name, key, listener, options);
  }

  getEventBus(): EventBus<S> {
    return this.bus;
  }

  /** Adds a rule that belongs to no system, for an event or a question. */
  handle<Name extends HandledName<S>>(
    name: Name,
    handler: Handler<S, Name>,
    options?: HandleOptions,
  ): Unsubscribe {
    return handle(this[internal], OUTSIDE, name, handler, options);
  }

  /** Runs a question's handlers, which can change nothing else. Fields left out start empty. */
  ask<Name extends QuestionName<S>>(
    name: Name,
    payload: Partial<Question<S, Name>> = {},
  ): Question<S, Name> {
    return ask(this[internal], name, payload) as never;
  }

  /**
   * For a rule, during an input: waits for a player to send a request, and returns its payload. At
   * first it throws, to end the input. With the answer, the rules run again from that input's start.
   */
  choose<Name extends RequestName<S>>(player: number, name: Name): Payload<S, Name> {
    const { api, types } = this[internal];
    const type = types.declared(name, REQUESTS);
    return type.read(api.choose(checkPlayer('A player', player), type.address)) as never;
  }

  /** The event whose listener or handler is running. */
  get currentEvent(): EventInfo<S> | undefined {
    const core = this[internal];
    return EventView.frozen(core, core.api.current_event()) as never;
  }

  /** Holds the events of a name, or of an array of names, from now on. */
  reader<const Names extends ReadNames<S>>(
    names: Names,
    options: LastTickOptions,
  ): LastTickReader<S, Names>;
  reader<const Names extends ReadNames<S>>(names: Names, options?: ReaderOptions): Reader<S, Names>;
  reader(names: ReadNames<S>, options?: ReaderOptions): unknown {
    return new Reader(this[internal], OUTSIDE, names, options);
  }

  writer<Name extends EventName<S>>(name: Name): Writer<S, Name> {
    return new Writer(this[internal], name);
  }

  /** Expires the unread events of a name and its subtypes, in every cursor that is not lossless. */
  clearEvents(name: HeardName<S>): void {
    const { api, types } = this[internal];
    api.clear_events(types.declared(name, EVENTS).address);
  }

  /** Fields that are left out start at their defaults, or else at zero. */
  spawn(components: { [Name in ComponentName<S>]?: Partial<Component<S, Name>> } = {}): Entity {
    return spawn(this[internal], components);
  }

  /** Takes its descendants too, children first. Returns false if it is gone or already going. */
  despawn(entity: Entity): boolean {
    return isEntity(entity) && this[internal].despawn(entity);
  }

  isAlive(entity: Entity): boolean {
    return isEntity(entity) && this[internal].api.is_alive(entity) === 1;
  }

  /** Makes an entity the last child of `parent`, or with 0 the child of none. */
  setParent(entity: Entity, parent: Entity): void {
    this[internal].api.set_parent(checkEntity(entity), checkEntity(parent));
  }

  /** 0 if it has none. */
  parent(entity: Entity): Entity {
    return isEntity(entity) ? this[internal].api.parent(entity) >>> 0 : 0;
  }

  /** A copy, in the order that they became its children. */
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

  /** Hides them again from a player, or with no player from everyone. */
  conceal(entity: Entity, ...player: [player: number] | []): void {
    this[internal].api.conceal(checkEntity(entity), playerOrAll(player));
  }

  /** Whether a player may see them, or with no player everyone. A view does not hold this. */
  isRevealed(entity: Entity, ...player: [player: number] | []): boolean {
    const viewers = playerOrAll(player);
    return isEntity(entity) && this[internal].api.is_revealed(entity, viewers) === 1;
  }

  has(entity: Entity, component: ComponentName<S>): boolean {
    const { api, types } = this[internal];
    const { address } = types.declared(component, COMPONENTS);
    return isEntity(entity) && api.has(entity, address) === 1;
  }

  /** A frozen copy, or undefined if the entity lacks the component. */
  get<Name extends ComponentName<S>>(
    entity: Entity,
    component: Name,
  ): Frozen<Component<S, Name>> | undefined {
    return get(this[internal], entity, component) as never;
  }

  /** Adds or updates a component. Fields left out keep their value, or start as in a spawn. */
  set<Name extends ComponentName<S>>(
    entity: Entity,
    component: Name,
    value: Partial<Component<S, Name>> = {},
  ): void {
    const core = this[internal];
    set(core, entity, core.types.declared(component, COMPONENTS), value);
  }

  /** One field, which costs less than the whole component. */
  getField<Name extends ComponentName<S>, Field extends keyof Component<S, Name> & string>(
    entity: Entity,
    component: Name,
    field: Field,
  ): Frozen<Component<S, Name>[Field]> | undefined {
    return getField(this[internal], entity, component, field) as never;
  }

  setField<Name extends ComponentName<S>, Field extends keyof Component<S, Name> & string>(
    entity: Entity,
    component: Name,
    field: Field,
    value: Component<S, Name>[Field],
  ): void {
    setField(this[internal], entity, component, field, value);
  }

  /** Returns false if the entity lacks the component. */
  remove(entity: Entity, component: ComponentName<S>): boolean {
    const { api, types } = this[internal];
    const { address } = types.declared(component, COMPONENTS);
    return isEntity(entity) && api.remove(entity, address) === 1;
  }

  /** A frozen copy. */
  resource<Name extends ResourceName<S>>(name: Name): Frozen<Resource<S, Name>> {
    const { api, types } = this[internal];
    const type = types.declared(name, RESOURCES);
    return type.readFrozen(api.resource(type.address)) as never;
  }

  /** Fields that are left out keep their value. */
  setResource<Name extends ResourceName<S>>(name: Name, value: Partial<Resource<S, Name>>): void {
    const core = this[internal];
    set(core, 0, core.types.declared(name, RESOURCES), value);
  }

  query<Required extends ComponentName<S> = never, AnyOf extends ComponentName<S> = never>(
    options: QueryOptions<ComponentName<S>, Required, AnyOf> = {},
  ): Query<S, Required, AnyOf> {
    return new Query(this[internal], options);
  }

  /** Initialises the system now. If that throws, so does this, and the system is not added. */
  addSystem(system: SystemFor<S>): void {
    addSystem(this as never, system as System);
  }

  /** Shuts the system down and ends its subscriptions. Returns false if it is not in this world. */
  removeSystem(system: SystemFor<S> | string): boolean {
    return removeSystem(this as never, system as System | string);
  }

  /** Finds C systems too, to enable, disable or remove them. */
  getSystem(name: string): System<S> | undefined {
    return getSystem(this as never, name) as never;
  }

  /** Runs one fixed step. */
  tick(): void;
  tick(time?: unknown): void {
    if (typeof time === 'number')
      warnOnce(
        this[internal],
        'tick takes no time: it runs one fixed step. Call `advance(seconds)`.',
      );
    this[internal].api.tick();
  }

  /** Lets time pass, and runs the ticks that fall due. */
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

  /** Acts on `advance`, not on `tick`. */
  get paused(): boolean {
    return this[internal].api.paused() === 1;
  }

  set paused(paused: boolean) {
    this[internal].api.set_paused(Boolean(paused));
  }

  /** Acts on `advance`, not on `tick`. */
  get timeScale(): number {
    return this[internal].api.time_scale();
  }

  set timeScale(scale: number) {
    this[internal].api.set_time_scale(checkNumber('The time scale', scale));
  }

  /** All that decides the future. With `{ player }`, only what that player may know. */
  snapshot(options: SnapshotOptions = {}): FileBytes {
    return snapshot(this[internal], options);
  }

  /** Changes nothing on failure. From inside the world, it takes effect as the outermost call ends. */
  restore(snapshot: Bytes, options?: { migrate?: Migrations<S> }): void {
    restore(this[internal], snapshot, options);
  }

  /**
   * Takes the rules of a newly built module, also after a trap. The state, observers and JS systems
   * carry on, and C's statics and heap start afresh. If it fails, nothing changes.
   */
  reload(module: Reloadable, options?: { migrate?: Migrations }): void {
    reload(this[internal], module, options);
  }

  /** Copies all that the rules own, C's statics and heap too. It overwrites `reused`, if given. */
  checkpoint(reused?: Checkpoint): Checkpoint {
    return takeCheckpoint(this[internal], reused);
  }

  /** Goes back, or forward, to one of this world's checkpoints. Outside listeners stay as they are. */
  rewind(checkpoint: Checkpoint): void {
    rewind(this[internal], checkpoint);
  }

  /** Over the entities, components, resources and tick count; the same on every platform. */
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
