// Ties systems to the core, which orders them and calls their hooks.
import type { Address } from './abi.js';
import { checkArray, checkFunction, refuse } from './arguments.js';
import type { Core } from './core.js';
import { fail } from './error.js';
import { EventBus } from './event-bus.js';
import { internal } from './internal.js';
import { encodeQuery, Query } from './query.js';
import type { Held } from './refs.js';

import { type Membership, STAGES, System } from './system.js';
import type { World } from './world.js';

/** In the order of src/wasm/system_exports.c. */
const [INIT, UPDATE, SHUTDOWN, RUN_IF, ENTITY_ADDED] = [0, 1, 2, 3, 4];

abstract class Scheduled implements Membership {
  abstract readonly address: Address;
  abstract readonly removed: boolean;
  readonly eventBus: EventBus;
  readonly entities: Query;
  protected readonly core: Core;

  constructor(
    readonly world: World,
    readonly system: System,
  ) {
    this.core = world[internal];
    this.eventBus = new EventBus(this.core, this);
    this.entities = new Query(this.core, system[internal].options.query);
  }

  get enabled(): boolean {
    return this.core.api.system_enabled(this.address) === 1;
  }

  set enabled(enabled: boolean) {
    this.core.api.set_system_enabled(this.address, enabled);
  }
}

/** C may remove its own system unnoticed, so this looks it up each time. */
class CSystem extends Scheduled {
  get address(): Address {
    return findSystem(this.core, this.system.name);
  }

  get removed(): boolean {
    return this.address === 0;
  }
}

class JsSystem extends Scheduled implements Held {
  address: Address = 0;
  removed = false;
  /** What `onInitialize` threw, for `addSystem` to throw. */
  failure: { error: unknown } | undefined;
  private readonly step = this.core.api.step();

  call(hook: number, argument: number): boolean | void {
    const { system } = this;
    switch (hook) {
      case INIT:
        return this.initialize(argument);
      case UPDATE:
        return void system.onUpdate!(this.step);
      case SHUTDOWN:
        return void (this.failure ?? system.onShutdown!());
      case RUN_IF:
        return Boolean(system[internal].options.runIf!.call(system, this.world));
      case ENTITY_ADDED:
        return void system.onEntityAdded!(argument >>> 0);
      default:
        return void system.onEntityRemoved!(argument >>> 0);
    }
  }

  released(): void {
    this.removed = true;
  }

  private initialize(address: Address): void {
    const state = this.system[internal];
    this.address = address;
    this.enabled = state.enabled;
    state.membership = this;
    try {
      this.system.onInitialize?.();
    } catch (error) {
      this.failure = { error };
      this.core.api.remove_system(address);
    }
  }
}

function findSystem({ api, scratch }: Core, name: string): Address {
  return scratch.during(() => api.find_system(scratch.name(name)));
}

export function addSystem(world: World, system: System): void {
  if (!(system instanceof System)) refuse('A system', 'an instance of System', system);
  const core = world[internal];
  const { api, refs, scratch } = core;
  const { options, membership } = system[internal];
  const { name, query, stage = 'update', before = [], after = [], runIf } = options;
  if (membership instanceof CSystem || membership?.removed === false) {
    fail(
      'INVALID_ARGUMENT',
      `The system '${name}' belongs to a world. Remove it, or make another.`,
    );
  }
  if (!STAGES.includes(stage))
    refuse(`The stage of '${name}'`, `one of ${STAGES.join(', ')}`, stage);
  const { onInitialize, onUpdate, onShutdown, onEntityAdded, onEntityRemoved } = system;
  const hooks = [onInitialize, onUpdate, onShutdown, runIf, onEntityAdded, onEntityRemoved].reduce(
    (bits, hook, i) =>
      hook && checkFunction(`Each hook of '${name}'`, hook) ? bits | (1 << i) : bits,
    0,
  );

  const member = new JsSystem(world, system);
  scratch.during(() => {
    const names = (list: readonly string[]) =>
      scratch.words([
        ...checkArray('`before` and `after`', list).map((each) => scratch.name(each)),
        0,
      ]);
    const lists = [names(before), names(after), ...(query ? encodeQuery(core, query) : [])];
    const order = STAGES.indexOf(stage) - STAGES.indexOf('update');
    refs.lend(member, (ref) => api.add_system(ref, scratch.name(name), hooks, order, ...lists));
  });
  if (member.failure) throw member.failure.error;
}

export function getSystem(world: World, name: string): System | undefined {
  const core = world[internal];
  const address = findSystem(core, name);
  if (!address) return undefined;
  const ref = core.api.system_ref(address);
  if (ref) return (core.refs.held[ref] as JsSystem).system;
  const system = new System({ name });
  system[internal].membership = new CSystem(world, system);
  return system;
}

export function removeSystem(world: World, target: System | string): boolean {
  const system = typeof target === 'string' ? getSystem(world, target) : target;
  if (typeof target !== 'string' && !(target instanceof System)) {
    refuse('The argument of removeSystem', 'a system or its name', target);
  }
  const member = system?.[internal].membership as Scheduled | undefined;
  if (member?.world !== world || member.removed) return false;
  world[internal].api.remove_system(member.address);
  return true;
}
