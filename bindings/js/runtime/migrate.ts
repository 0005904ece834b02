// Answers the core, as it loads a snapshot, about what becomes of each type and value in it.
import { type Address, COMPONENTS, EVENTS, type Ref, RESOURCES } from './abi.js';
import { isRecord, refuse } from './arguments.js';
import { misfit, StructCodec } from './codec.js';
import type { Core } from './core.js';
import { fail, failWith } from './error.js';
import { readName } from './heap.js';
import { layoutOf } from './layout.js';
import type {
  Component,
  ComponentName,
  EventName,
  Payload,
  Resource,
  ResourceName,
  Schema,
} from './schema.js';
import type { ValueType } from './value-type.js';

/** The names that a snapshot may hold: those of components, resources and events. */
type SavedName<S extends Schema> = ComponentName<S> | ResourceName<S> | EventName<S>;

/**
 * What a migration's function returns. An event's payload must be whole, and other fields that are
 * left out start at their defaults.
 */
type Migrated<S extends Schema, Name> =
  Name extends ComponentName<S>
    ? Partial<Component<S, Name>>
    : Name extends ResourceName<S>
      ? Partial<Resource<S, Name>>
      : Payload<S, Name>;

/** Turns an old value, as plain data in the shape that was saved, into the new one. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- no schema describes an old value
type Convert<Result> = (old: any) => Result;

/**
 * What becomes of a snapshot's components, resources and events, by name: a function from the old
 * value to the new, a new name, or null to drop them.
 *
 * ```js
 * world.restore(bytes, {
 *   migrate: { Health: (old) => ({ now: old.hp }), Pos: 'Position', Dizzy: null },
 * });
 * ```
 *
 * If a function throws, or its result does not fit, the restore fails with `CALLBACK_FAILED`.
 */
export type Migrations<S extends Schema = Schema> = {
  [Name in SavedName<S>]?: Convert<Migrated<S, Name>> | SavedName<S> | null;
} & Record<string, Convert<unknown> | SavedName<S> | null | undefined>;

/** As tw_fate. */
const [FAILED, KEPT, CONVERTED, DROPPED] = [0, 1, 2, 3];

interface Plan {
  to?: ValueType;
  convert?: Convert<unknown>;
  /** Reads the old values of the load in progress. */
  old?: StructCodec;
}

function plansOf({ types }: Core, migrations: unknown): Map<string, Plan> {
  if (!isRecord(migrations)) refuse('The option `migrate`', 'an object', migrations);
  const given = new Map(Object.entries(migrations).filter(([, how]) => how !== undefined));
  const planOf = (name: string, how: unknown): Plan => {
    if (how === null) return {};
    if (typeof how !== 'string' && typeof how !== 'function')
      refuse(`The migration of '${name}'`, 'a function, a name or null', how);
    const newName = typeof how === 'string' ? how : name;
    const convert = given.get(newName);
    return {
      to: types.declared(newName, COMPONENTS | RESOURCES | EVENTS),
      convert: typeof convert === 'function' ? (convert as Convert<unknown>) : undefined,
    };
  };
  return new Map([...given].map(([name, how]) => [name, planOf(name, how)]));
}

/** The world is half loaded meanwhile, so every call into it is refused. */
function runApart(core: Core, convert: Convert<unknown>, old: unknown): unknown {
  const { onCall } = core;
  core.onCall = () => fail('REENTRANT_CALL', 'A migration cannot use the world that it is for.');
  try {
    return convert(old);
  } finally {
    core.onCall = onCall;
  }
}

function convertValue(core: Core, plan: Plan, step: Address, from: Address, old: Address): void {
  const to = plan.to!;
  const place = { owner: to.name, path: '' };
  plan.old ??= new StructCodec(core, layoutOf(core, from).fields, place);
  const value = runApart(core, plan.convert!, plan.old.read(old));
  if (!isRecord(value)) misfit(place, 'an object', value);
  if (value instanceof Promise) fail('INVALID_VALUE', 'It must return a value, not a promise.');
  core.scratch.during(() => {
    const at = to.kindBit & EVENTS ? to.encode(value) : to.encodePartial(value);
    core.api.set_migrated(step, at);
  });
}

/** Runs `load` with a ref that answers each tw_migration_step. */
export function migrating(core: Core, migrations: unknown, load: (ref: Ref) => void): void {
  const { heap, refs } = core;
  const plans = plansOf(core, migrations);
  let failure: { name: string; cause: unknown } | undefined;
  const call = (step: Address) => {
    const [nameAt, , from, old] = heap.u32.subarray(step >> 2, (step >> 2) + 4);
    const name = readName(heap, nameAt);
    const plan = plans.get(name);
    if (!plan) return KEPT;
    try {
      if (from) convertValue(core, plan, step, from, old);
      else plan.old = undefined;
    } catch (cause) {
      failure = { name, cause };
      return FAILED;
    }
    heap.u32[(step >> 2) + 1] = plan.to?.address ?? 0;
    return plan.convert ? CONVERTED : plan.to ? KEPT : DROPPED;
  };
  try {
    refs.lend({ call }, load);
  } catch (error) {
    if (!failure || core.ended) throw error;
    failWith('CALLBACK_FAILED', `The migration of '${failure.name}' failed`, failure.cause);
  }
}
