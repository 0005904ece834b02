// A system as a member of a world, which calls its hooks.
import type { Address } from './abi.js';
import type { Core } from './core.js';
import { fail } from './error.js';
import { EventBus } from './event-bus.js';
import { internal } from './internal.js';
import { Query, type QueryOptions } from './query.js';
import type { Held } from './refs.js';
import type { Membership, System } from './system.js';

type World = Membership['world'];

/** The first six are in the order of src/wasm/system_exports.c. */
const [INIT, UPDATE, SHUTDOWN, RUN_IF, ENTITY_ADDED, ENTITY_REMOVED] = [0, 1, 2, 3, 4, 5];
const [CHECKPOINT, REWIND, REINIT] = [6, 7, 8];

const NO_MEMBERS = new Uint32Array();

export abstract class Scheduled implements Membership {
  abstract readonly address: Address;
  abstract readonly removed: boolean;
  readonly eventBus: EventBus;
  readonly entities: Query;
  readonly hasQuery: boolean;
  protected readonly core: Core;

  constructor(
    readonly world: World,
    readonly system: System,
    readonly query?: QueryOptions,
  ) {
    this.core = world[internal];
    this.eventBus = new EventBus(this.core, this);
    this.entities = new Query(this.core, query);
    this.hasQuery = Boolean(query);
  }

  get enabled(): boolean {
    return this.core.api.system_enabled(this.address) === 1;
  }

  set enabled(enabled: boolean) {
    this.core.api.set_system_enabled(this.address, enabled);
  }
}

export class JsSystem extends Scheduled implements Held {
  address: Address = 0;
  removed = false;
  /** What `onInitialize` or `onCheckpoint` threw, for their caller to throw. */
  failure: { error: unknown } | undefined;
  private readonly step = this.core.api.step();
  /** The members that its hooks knew of, when it was removed or a rewind began. */
  private known: Uint32Array = NO_MEMBERS;
  private mustInitialize = false;
  /** On its way from `onCheckpoint`, or to `onRewind`. */
  private value: unknown;

  call(hook: number, argument: number): boolean | void {
    const { system } = this;
    switch (hook) {
      case INIT:
        return this.initialize(argument);
      case UPDATE:
        return void system.onUpdate!(this.step);
      case SHUTDOWN:
        return void (this.failure ?? system.onShutdown?.());
      case RUN_IF:
        return Boolean(system[internal].options.runIf!.call(system, this.world));
      case ENTITY_ADDED:
        return void system.onEntityAdded!(argument >>> 0);
      case ENTITY_REMOVED:
        return void system.onEntityRemoved!(argument >>> 0);
      case CHECKPOINT:
        return this.attempt(() => (this.value = system.onCheckpoint!()));
      case REWIND:
        return void system.onRewind!(this.value);
      default:
        return void system.onInitialize?.();
    }
  }

  released(): void {
    if (this.core.checkpointCount > 0 && !this.core.ended && this.address) this.noteMembers();
    this.removed = true;
  }

  /** One that has been shut down, or has been in a world since, starts again from nothing. */
  revived(): void {
    const state = this.system[internal];
    this.mustInitialize = this.system.onShutdown !== undefined || state.membership !== this;
    if (this.mustInitialize) this.known = NO_MEMBERS;
    this.removed = false;
    state.membership = this;
  }

  /** The result of `onCheckpoint`. */
  save(): unknown {
    this.run(CHECKPOINT);
    const { value, failure } = this;
    this.value = this.failure = undefined;
    if (failure) throw failure.error;
    return value;
  }

  checkMayReturn(): void {
    const { membership } = this.system[internal];
    if (membership!.removed || membership!.world === this.world) return;
    const { name } = this.system;
    fail(
      'INVALID_ARGUMENT',
      `The checkpoint has the system '${name}', which is now in another world. Remove it from there first.`,
    );
  }

  shutDown(): void {
    this.run(SHUTDOWN);
  }

  noteMembers(): void {
    this.known = this.members().slice();
  }

  /** After a rewind, calls the hooks that bring each system's own memory into step. */
  static catchUp(systems: readonly JsSystem[], values: ReadonlyMap<JsSystem, unknown>): void {
    for (const each of systems) if (each.mustInitialize) each.run(REINIT);
    for (const each of systems) each.runForEach(ENTITY_REMOVED, each.known, each.members());
    for (const each of systems) each.runForEach(ENTITY_ADDED, each.members(), each.known);
    for (const each of systems) {
      each.value = values.get(each);
      if (each.system.onRewind) each.run(REWIND);
      each.value = undefined;
      each.known = NO_MEMBERS;
      each.mustInitialize = false;
    }
  }

  /** Two words for each slot, as in a tw_member. */
  members(): Uint32Array {
    const { api, heap, scratch } = this.core;
    const [at, count] = scratch.readWords(2, (out) => api.members(this.address, out));
    return heap.u32.subarray(at >> 2, (at >> 2) + 2 * count);
  }

  private run(hook: number, argument = 0): void {
    if (!this.removed) this.core.api.call_system(this.address, hook, argument);
  }

  /** For each stay of an entity that is among `members` and not among `others`. */
  private runForEach(hook: number, members: Uint32Array, others: Uint32Array): void {
    for (let i = 0; i < members.length; i += 2) {
      const isSame = members[i] === others[i] && members[i + 1] === others[i + 1];
      if (members[i] && !isSame) this.run(hook, members[i]);
    }
  }

  private attempt(work: () => unknown): void {
    try {
      work();
    } catch (error) {
      this.failure = { error };
    }
  }

  private initialize(address: Address): void {
    const state = this.system[internal];
    this.address = address;
    this.enabled = state.enabled;
    state.membership = this;
    this.attempt(() => this.system.onInitialize?.());
    if (this.failure) this.core.api.remove_system(address);
  }
}

/** In the order that they were added. */
export function jsSystemsOf({ api, refs }: Core): JsSystem[] {
  const systems: JsSystem[] = [];
  const call = (_: Address, ref: number) => void (ref && systems.push(refs.held[ref] as JsSystem));
  refs.lend({ call }, api.list_systems);
  return systems;
}
