// Moving a running world to the instance of a newly built module. src/wasm/reload_exports.c is the
// other side of this.
//
// Until all is known to fit, the old instance is left as it is, and none of the game's JS is called.
import type { Address, Ref } from './abi.js';
import { checkOptions, refuse } from './arguments.js';
import type { Core } from './core.js';
import { fail, failWith, TickwireError } from './error.js';
import { nameAt, readName } from './heap.js';
import { internal } from './internal.js';
import type { JsSystem } from './js-system.js';
import type { Observer } from './observer-table.js';
import type { Held } from './refs.js';
import { enrol, findSystem } from './schedule.js';
import type { Entity } from './schema.js';
import { type FileBytes, restore, snapshot } from './state.js';
import type { Subscription } from './subscription.js';

/** What `import * as module from './build/game.js'` gives. */
export interface Reloadable {
  /** The generated module's own function, and no wrapper that adds systems or handlers. */
  createWorld(options?: never): unknown;
}

interface Lent {
  subscription: Subscription;
  system: string | undefined;
  /** The entity whose hook made it. */
  madeFor: Entity;
  serial: number;
}

/** All that carries over. */
interface Luggage {
  state: FileBytes;
  held: readonly (Held | undefined)[];
  systems: { member: JsSystem; members: number[] }[];
  /** Whether each system is enabled, of those that have ever been switched. */
  switches: Map<string, boolean>;
  /** In order. */
  subscribers: (Lent | Observer)[];
  pace: [paused: boolean, timeScale: number, owed: number, tapped: boolean];
}

function pack(core: Core): Luggage {
  const { api, heap, refs } = core;
  api.begin_reload();
  const held = core.remains ?? refs.held.slice();
  const luggage: Luggage = {
    state: snapshot(core, {}),
    held,
    systems: [],
    switches: new Map(),
    subscribers: [...core.observers.lasting],
    pace: [api.paused() === 1, api.time_scale(), api.alpha(), api.is_tapped() === 1],
  };
  const listed: [string, Ref][] = [];
  refs.lend(
    { call: (name, ref) => void listed.push([readName(heap, name), ref]) },
    api.list_systems,
  );
  for (const [name, ref] of listed) {
    const address = findSystem(core, name);
    if (api.system_switched(address)) luggage.switches.set(name, api.system_enabled(address) === 1);
    if (!ref) continue;
    const member = held[ref] as JsSystem;
    // After a trap, a system is free to join another world.
    if (member.system[internal].membership === member)
      luggage.systems.push({ member, members: [...member.members()] });
  }
  const note = (at: Address) => {
    const [ref, name, madeFor, serial] = heap.u32.subarray(at >> 2, (at >> 2) + 4);
    const subscription = held[ref] as Subscription;
    luggage.subscribers.push({ subscription, system: nameAt(heap, name), madeFor, serial });
  };
  refs.lend({ call: note }, api.list_lent);
  luggage.subscribers.sort((a, b) => a.serial - b.serial);
  return luggage;
}

function naming<Result>(what: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    if (!(cause instanceof TickwireError)) throw cause;
    return failWith(cause.code, `${what} does not fit the new rules`, cause);
  }
}

/** Its hooks go to a stand-in meanwhile, as it has been initialised and knows its entities. */
function addSystem(core: Core, member: JsSystem, members: number[]): () => void {
  const { api, refs, scratch } = core;
  const { name } = member.system[internal].options;
  const ref = refs.add({ call() {} });
  naming(`The system '${name}'`, () => enrol(core, member, ref));
  member.address = findSystem(core, name);
  scratch.during(() => api.set_members(member.address, scratch.words(members), members.length / 2));
  return () => {
    refs.held[ref] = member;
    refs.release(ref);
    member.removed = false;
  };
}

function subscribe(core: Core, { subscription, system, madeFor }: Lent): () => void {
  const { api, refs } = core;
  const owner = system === undefined ? 0 : findSystem(core, system);
  const ref = refs.add({});
  const isWanted = subscription.subscribe && (owner || system === undefined);
  const what = system === undefined ? 'A handler or reader' : `A subscription of '${system}'`;
  const work = () => naming(what, () => subscription.subscribe!(ref));
  const node = isWanted ? refs.relay(work, (call) => api.act_as(owner, madeFor, call)) : 0;
  return () => {
    if (node) refs.held[ref] = subscription;
    if (node) subscription.moveTo(node);
    refs.release(ref);
  };
}

/** Fills the new instance. Returns the steps that make its JS objects belong there. */
function unpack(core: Core, luggage: Luggage, migrate: unknown): (() => void)[] {
  const { api } = core;
  // Subscriptions need their entities, and then the state needs the systems' readers.
  const load = () => restore(core, luggage.state, { migrate }, 'load');
  load();
  api.call_due_hooks();
  const steps = luggage.systems.map(({ member, members }) => addSystem(core, member, members));
  for (const [name, enabled] of luggage.switches) {
    const address = findSystem(core, name);
    if (address) api.set_system_enabled(address, enabled);
  }
  for (const each of luggage.subscribers) {
    if ('subscription' in each) {
      steps.push(subscribe(core, each));
    } else {
      const serial = api.take_serial();
      steps.push(() => (each.serial = serial));
    }
  }
  load();
  core.driver?.[internal].restart!();
  return steps;
}

function openNext(core: Core, module: Reloadable): Core {
  if (typeof module?.createWorld !== 'function')
    refuse('What is reloaded', "a module, as from `import('./build/game.js')`", module);
  const world = module.createWorld(core.options as never) as { [internal]?: Core } | undefined;
  const next = world?.[internal];
  if (next?.refs.held.every((held, ref) => !ref || !held)) return next;
  return fail(
    'INVALID_ARGUMENT',
    "reload needs a generated module's own createWorld. The JS systems and handlers carry over.",
  );
}

export function reload(core: Core, module: Reloadable, options: { migrate?: unknown } = {}): void {
  const { migrate } = checkOptions('reload', options, ['migrate']);
  if (!core.options)
    fail('WRONG_MODE', "An attached world cannot be reloaded, as its rules are the app's.");
  if (core.driver && !core.driver[internal].restart)
    fail('WRONG_MODE', 'A playback or a match cannot change its rules. Close it first.');
  const luggage = core.salvage(() => pack(core));
  const next = openNext(core, module);
  const addresses = luggage.systems.map(({ member }) => member.address);
  const wasAlive = !core.ended;
  core.asOneCall(() => {
    const takeBack = core.takeOver(next);
    let steps;
    try {
      steps = unpack(core, luggage, migrate);
    } catch (error) {
      takeBack();
      luggage.systems.forEach(({ member }, i) => (member.address = addresses[i]));
      throw error;
    }
    if (wasAlive) for (const held of luggage.held.slice(1)) held?.released?.();
    for (const step of steps) step();
    core.observers.resume();
    core.reloadCount++;
    core.api.finish_reload(...luggage.pace);
    for (const held of core.refs.held) held?.settled?.();
    for (const call of [...core.onReload]) call();
  });
}
