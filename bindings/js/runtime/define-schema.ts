// Reads the schema notation. The rules that C declarations share are checked by the core.
import { KINDS } from './abi.js';
import { isRecord } from './arguments.js';
import { constantsOf } from './constants.js';
import {
  BUILT_IN_EVENTS,
  type Declaration,
  type Field,
  isEventKind,
  type NamedKind,
  type ScalarName,
} from './declaration.js';
import { fail, show } from './error.js';
import type {
  ByReference,
  CheckedDefinition,
  Definition,
  DefinitionWithDefaults,
  InferSchema,
} from './infer.js';

const SECTIONS: Record<string, NamedKind> = {
  events: 'event',
  requests: 'request',
  questions: 'question',
  components: 'component',
  resources: 'resource',
};
const SCALARS = KINDS.slice(0, KINDS.indexOf('enum'));
const MAX_NESTING = 8;

function malformed(owner: string, problem: string): never {
  return fail('INVALID_SCHEMA', `In '${owner}', ${problem}.`);
}

function parseForm(owner: string, name: string, spec: unknown, level: number): Omit<Field, 'name'> {
  if (typeof spec === 'string') {
    const [, kind, brackets, length, optional] =
      /^(\w+)(\[([1-9]\d{0,8})?\])?(\?)?$/.exec(spec) ?? [];
    if (SCALARS.includes(kind as ScalarName)) {
      return {
        element: { kind: kind as ScalarName },
        ...(brackets && (length ? { length: Number(length) } : { list: true })),
        ...(optional && { optional: true }),
      };
    }
  } else if (level > MAX_NESTING) {
    fail('LIMIT_EXCEEDED', `In '${owner}', structs nest more than ${MAX_NESTING} deep.`);
  } else if (isRecord(spec)) {
    return { element: { kind: 'struct', fields: parseFields(owner, spec, level + 1) } };
  } else if (Array.isArray(spec) && spec.length > 0) {
    if (spec.length === 1 && SCALARS.includes(spec[0] as ScalarName)) {
      malformed(owner, `'${name}' would be an enum of one value. For a list, write '${spec[0]}[]'`);
    }
    if (spec.every((value) => typeof value === 'string')) {
      return { element: { kind: 'enum', values: [...spec] } };
    }
    const item =
      spec.length === 1 && parseForm(owner, name, spec[0], level + +Array.isArray(spec[0]));
    if (item && !item.list) return { ...item, list: true };
  }
  return malformed(
    owner,
    `'${name}' cannot have the type ${show(spec)}. Use one of ${SCALARS.join(', ')}, with ` +
      "[], [3] or ? after it; an enum such as ['a', 'b']; a struct { ... }; or a list [{ ... }]",
  );
}

function parseFields(owner: string, specs: Record<string, unknown>, level: number): Field[] {
  return Object.entries(specs).map(([key, spec]) => {
    const name = key.replace(/\?$/, '');
    if (name.startsWith('$')) malformed(owner, `'${name}' has no meaning here`);
    return {
      name,
      ...parseForm(owner, name, spec, level),
      ...(name !== key && { optional: true }),
    };
  });
}

function parseMembers(name: string, kind: NamedKind, spec: Record<string, unknown>): Declaration {
  if (kind === 'component' || kind === 'resource') {
    const { $defaults: defaults, $previous: previous, ...specs } = spec;
    if (previous !== undefined && typeof previous !== 'string')
      malformed(name, '$previous must be the name of a component');
    const fields = parseFields(name, specs, 0);
    return {
      name,
      kind,
      fields,
      ...(defaults !== undefined && { defaults }),
      ...(previous !== undefined && { previous }),
    };
  }
  if (spec.$byReference && isEventKind(kind)) return { name, kind };

  const { $extends: base, $route, $retain, ...specs } = spec;
  const fields = parseFields(name, specs, 0);
  if (base !== undefined && typeof base !== 'string') malformed(name, '$extends must be a name');
  if ($route !== undefined) {
    const key = fields.find((field) => field.name === $route);
    (key ?? malformed(name, `$route is ${show($route)}, which is not one of its fields`)).route =
      true;
  }
  if ($retain !== undefined && $retain !== 'manual')
    malformed(name, "$retain can only be 'manual'");
  return { name, kind, base, fields, ...($retain && { retained: true }) };
}

function parseType(name: string, kind: NamedKind, spec: unknown): Declaration {
  if (BUILT_IN_EVENTS.includes(name))
    fail('INVALID_SCHEMA', `'${name}' is built in. Rename yours.`);
  if (!isRecord(spec)) malformed(name, `the fields must be an object, not ${show(spec)}`);
  const { $secret: secret = false, ...members } = spec;
  if (typeof secret !== 'boolean') malformed(name, `$secret must be true, not ${show(secret)}`);
  if (secret && (kind === 'question' || spec.$byReference))
    malformed(name, '$secret has no meaning, as this is never sent to a player');
  return { ...parseMembers(name, kind, members), ...(secret && { secret }) };
}

/** Puts each base before its subtypes. */
function basesFirst(declarations: Declaration[]): Declaration[] {
  const waiting = new Map<string, Declaration>();
  for (const each of declarations) {
    if (waiting.has(each.name)) fail('INVALID_SCHEMA', `'${each.name}' is declared twice.`);
    waiting.set(each.name, each);
  }
  const ordered: Declaration[] = [];
  const place = (each?: Declaration) => {
    if (!each || !waiting.delete(each.name)) return;
    place(waiting.get(each.base!));
    ordered.push(each);
  };
  declarations.forEach(place);
  return ordered;
}

/**
 * Declares events, requests, questions, components and resources, and infers their types.
 *
 * ```js
 * const schema = defineSchema({
 *   events: { 'unit.damaged': { entityId: 'entity', amount: 'i32' } },
 *   components: { Health: { hp: 'i32', $defaults: { hp: 10 } } },
 * });
 * ```
 *
 * {@link Definition} describes the notation.
 *
 * @throws `INVALID_SCHEMA` if the definition is malformed.
 */
export function defineSchema<const D extends DefinitionWithDefaults>(
  definition: D & NoInfer<CheckedDefinition<D>>,
): InferSchema<D>;
/** The same with no `$defaults` to check, which lets the definition itself be generic. */
export function defineSchema<const D extends Definition>(definition: D): InferSchema<D>;
export function defineSchema(definition: unknown): unknown {
  if (!isRecord(definition))
    fail('INVALID_SCHEMA', `A schema is an object, not ${show(definition)}.`);
  const declarations = Object.entries(definition).flatMap(([section, types]) => {
    if (!Object.hasOwn(SECTIONS, section) || !isRecord(types)) {
      const sections = Object.keys(SECTIONS).join(', ');
      fail('INVALID_SCHEMA', `'${section}' must be an object, and one of: ${sections}.`);
    }
    return Object.entries(types).map(([name, spec]) => parseType(name, SECTIONS[section], spec));
  });
  const schema = { declarations: basesFirst(declarations), constants: constantsOf(declarations) };
  return Object.freeze(schema);
}

/**
 * Lists, in a schema, an event whose payload is any JS value, passed as it is and unchecked. C
 * never hears it, and it has no handlers or readers.
 *
 * ```ts
 * defineSchema({ events: { 'menu.opened': byReference<HTMLElement>() } });
 * ```
 */
export function byReference<Payload = unknown>(): ByReference<Payload> {
  return { $byReference: true };
}
