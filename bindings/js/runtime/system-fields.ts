// What a system's class says in its own fields and methods, beside its options.
import { isRecord } from './arguments.js';
import type { QueryOptions } from './query.js';
import { checkRuns, isInstance, warnOnce } from './slips.js';
import { STAGES, type System, type SystemOptions, warnOfNoQuery } from './system.js';

/** The first two run outside any tick, and so may wait. */
const HOOKS = [
  'onInitialize',
  'onShutdown',
  'onUpdate',
  'onEntityAdded',
  'onEntityRemoved',
  'onCheckpoint',
  'onRewind',
] as const;

const isNames = (value: unknown) =>
  Array.isArray(value) && value.length > 0 && value.every((each) => typeof each === 'string');

/** A game may have fields of these names for its own ends, so each must also look like the option. */
const LOOKS_LIKE: Record<string, (value: unknown) => boolean> = {
  priority: (value) => typeof value === 'number',
  stage: (value) => STAGES.some((stage) => stage === value),
  before: isNames,
  after: isNames,
  runIf: (value) => typeof value === 'function',
};

/** A field, a method or a static field. A getter may need the world, and so is not run. */
function fieldOf(system: System, name: string): unknown {
  for (let at: object | null = system; at; at = Object.getPrototypeOf(at) as object | null) {
    const found = Object.getOwnPropertyDescriptor(at, name);
    if (found) return found.value;
  }
  return (system.constructor as unknown as Record<string, unknown>)[name];
}

/** The option `query`, or else a field `query` that could be nothing else. */
export function queryOf(system: System, { query }: SystemOptions): QueryOptions | undefined {
  const field = fieldOf(system, 'query');
  if (query || !isRecord(field) || isInstance(field)) return query;
  const parts = Object.entries(field);
  const isPart = ([key, names]: [string, unknown]) =>
    ['required', 'excluded', 'anyOf'].includes(key) && Array.isArray(names);
  return parts.length > 0 && parts.every(isPart) ? field : undefined;
}

export function warnOfFields(world: object, system: System, options: SystemOptions): void {
  const where = `In the system '${options.name}',`;
  const warn = (key: string, advice: string) =>
    warnOnce(
      world,
      `${where} the world does not use \`${key}\`. ${advice}`,
      system.constructor.name + key,
    );
  const pass = (option: string) => `Pass \`${option}\` to the constructor.`;

  for (const [key, looksLike] of Object.entries(LOOKS_LIKE)) {
    if (key in options || !looksLike(fieldOf(system, key))) continue;
    warn(key, pass(key === 'priority' ? 'stage`, `before` or `after' : key));
  }
  if (system.name !== options.name) warn('name', pass('name'));

  // A class field hides System's accessor of the same name.
  for (const key of ['enabled', 'world', 'eventBus', 'entities'] as const) {
    if (!Object.hasOwn(system, key)) continue;
    if (key === 'enabled')
      warn(key, 'Remove the field, and set `this.enabled` in the constructor.');
    else if (!system[key] || (key === 'entities' && options.query))
      warn(key, "Remove the field, which hides System's own.");
  }

  HOOKS.forEach((hook, i) => checkRuns(world, `${where} ${hook}`, system[hook], i < 2));
  checkRuns(world, `${where} runIf`, options.runIf);
  if (!options.query && (system.onEntityAdded ?? system.onEntityRemoved))
    warnOfNoQuery(world, options.name);
  // Where there is a hook, it may be what calls this method.
  if (typeof fieldOf(system, 'update') === 'function' && !HOOKS.some((hook) => system[hook]))
    warn('update', 'Name it `onUpdate`.');
}
