// Adding, finding and removing systems. The core puts them in order.
import type { Address, Ref } from './abi.js';
import { checkArray, checkFunction, refuse } from './arguments.js';
import type { Core } from './core.js';
import { fail } from './error.js';
import { internal } from './internal.js';
import { JsSystem, Scheduled } from './js-system.js';
import { encodeQuery } from './query.js';
import { queryOf, warnOfFields } from './system-fields.js';
import { type Membership, STAGES, System } from './system.js';

type World = Membership['world'];

/** C may remove its own system unnoticed, so this looks it up each time. */
class CSystem extends Scheduled {
  get address(): Address {
    return findSystem(this.core, this.system.name);
  }

  get removed(): boolean {
    return this.address === 0;
  }
}

export function findSystem({ api, scratch }: Core, name: string): Address {
  return scratch.during(() => api.find_system(scratch.name(name)));
}

export function addSystem(world: World, system: System): void {
  if (!(system instanceof System)) refuse('A system', 'an instance of System', system);
  const core = world[internal];
  const { options, membership } = system[internal];
  const { name, stage = 'update' } = options;
  if (membership instanceof CSystem || membership?.removed === false) {
    fail(
      membership.world === world ? 'INVALID_SCHEDULE' : 'INVALID_ARGUMENT',
      `The system '${name}' belongs to a world. Remove it, or make another.`,
    );
  }
  if (!STAGES.includes(stage))
    refuse(`The stage of '${name}'`, `one of ${STAGES.join(', ')}`, stage);
  hooksOf(system);
  const query = queryOf(system, options);
  warnOfFields(core, system, { ...options, query });
  const member = new JsSystem(world, system, query);
  core.refs.lend(member, (ref) => enrol(core, member, ref));
  if (member.failure) throw member.failure.error;
}

/** A bit for each hook that it has. Throws if one is no function. */
function hooksOf(system: System): number {
  const { name, runIf } = system[internal].options;
  const { onInitialize, onUpdate, onShutdown, onEntityAdded, onEntityRemoved } = system;
  return [onInitialize, onUpdate, onShutdown, runIf, onEntityAdded, onEntityRemoved].reduce(
    (bits, hook, i) =>
      hook && checkFunction(`Each hook of '${name}'`, hook) ? bits | (1 << i) : bits,
    0,
  );
}

/** Adds a system to C, which calls `ref` for its hooks. */
export function enrol(core: Core, { system, query }: JsSystem, ref: Ref): void {
  const { api, scratch } = core;
  const { name, stage = 'update', before = [], after = [] } = system[internal].options;
  scratch.during(() => {
    const names = (list: readonly string[]) =>
      scratch.words([
        ...checkArray('`before` and `after`', list).map((each) => scratch.name(each)),
        0,
      ]);
    const parts = query ? encodeQuery(core, query) : ([0, 0, 0] as [0, 0, 0]);
    const lists = [names(before), names(after), ...parts] as const;
    const order = STAGES.indexOf(stage) - STAGES.indexOf('update');
    api.add_system(ref, scratch.name(name), hooksOf(system), order, ...lists);
  });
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
