// What a system's class says in its own fields and methods, beside its options.
import { isRecord } from './arguments.js';
import type { QueryOptions } from './query.js';
import { isGenerator, isInstance, tagOf, warnOnce } from './slips.js';
import { STAGES, type System, type SystemOptions } from './system.js';

const HOOKS = [
  'onInitialize',
  'onUpdate',
  'onShutdown',
  'onEntityAdded',
  'onEntityRemoved',
  'onCheckpoint',
  'onRewind',
];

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

/** A field or a static field. A getter may need the world, and so is not run. */
function fieldOf(system: System, name: string): unknown {
  const own = Object.getOwnPropertyDescriptor(system, name);
  return own ? own.value : (system.constructor as unknown as Record<string, unknown>)[name];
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
  const warn = (key: string, what: string) =>
    warnOnce(
      world,
      `In the system '${options.name}', ${what}`,
      `${system.constructor.name}.${key}`,
    );
  for (const [key, looksLike] of Object.entries(LOOKS_LIKE)) {
    if (key in options || !looksLike(fieldOf(system, key))) continue;
    const option = key === 'priority' ? '`stage`, `before` or `after`' : `\`${key}\``;
    warn(
      key,
      `the field \`${key}\` has no effect. Pass ${option} to the constructor, beside \`name\`.`,
    );
  }
  for (const hook of HOOKS) {
    const method = system[hook as keyof System];
    if (isGenerator(method))
      warn(hook, `${hook} is a generator function, so its body never runs. Remove the *.`);
    if (tagOf(method) === 'AsyncFunction' && hook !== 'onInitialize' && hook !== 'onShutdown') {
      warn(
        hook,
        `${hook} is async. What follows an await is outside the tick, so no undo or replay covers it. Post an event.`,
      );
    }
  }
}
