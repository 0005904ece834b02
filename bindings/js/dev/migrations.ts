// The migrations by which a state fits an edited schema: what still fits is kept, and the rest is dropped.
import { type Declaration, type Element, type Field, isEventKind } from '../runtime/declaration.js';
import type { Migrations } from '../runtime/migrate.js';

type Values = Record<string, unknown>;

function fitsNumber(value: unknown, kind: string): boolean {
  if (typeof value !== 'number' || kind[0] === 'f') return typeof value === 'number';
  const count = 2 ** (kind === 'entity' ? 32 : Number(kind.slice(1)));
  const min = kind[0] === 'i' ? -count / 2 : 0;
  return Number.isInteger(value) && value >= min && value < min + count;
}

/** Undefined if the value does not fit. */
function keepElement(value: unknown, element: Element): unknown {
  switch (element.kind) {
    case 'struct':
      return typeof value === 'object' ? completed(value as Values, element.fields) : undefined;
    case 'enum':
      return element.values.find((each) => each === value);
    case 'bool':
      return typeof value === 'boolean' ? value : undefined;
    case 'string':
      return typeof value === 'string' ? value : undefined;
    default:
      return fitsNumber(value, element.kind) ? value : undefined;
  }
}

function zeroElement(element: Element): unknown {
  if (element.kind === 'struct') return completed({}, element.fields);
  if (element.kind === 'enum') return element.values[0];
  return element.kind === 'bool' ? false : element.kind === 'string' ? '' : 0;
}

function keepField(value: unknown, { element, length, list }: Field): unknown {
  if (Array.isArray(value) !== Boolean(length || list)) return undefined;
  if (!Array.isArray(value)) return keepElement(value, element);
  return Array.from(
    { length: length ?? value.length },
    (_, i) => keepElement(value[i], element) ?? zeroElement(element),
  );
}

function zeroField(field: Field): unknown {
  if (field.optional) return undefined;
  return field.length || field.list ? keepField([], field) : zeroElement(field.element);
}

/** Leaves out the fields that do not fit, which then start at their defaults. */
function kept(old: Values, fields: readonly Field[]): Values {
  const entries = fields
    .filter(({ name }) => Object.hasOwn(old, name))
    .map((field) => [field, keepField(old[field.name], field)] as const)
    .filter(
      ([{ name, optional }, value]) => value !== undefined || (optional && old[name] === undefined),
    );
  return Object.fromEntries(entries.map(([{ name }, value]) => [name, value]));
}

/** For a payload or a struct, which must have every field. */
function completed(old: Values, fields: readonly Field[]): Values {
  const zeros = Object.fromEntries(fields.map((field) => [field.name, zeroField(field)]));
  return { ...zeros, ...kept(old, fields) };
}

function fieldsOf(type: Declaration | undefined, all: Declaration[]): readonly Field[] {
  if (!type) return [];
  const base = all.find(({ name }) => name === type.base);
  return [...fieldsOf(base, all), ...(type.fields ?? [])];
}

const familyOf = ({ kind }: Declaration) => (isEventKind(kind) ? 'event' : kind);

export function migrationsBetween(before: Declaration[], after: Declaration[]): Migrations {
  const migrations = new Map<string, ((old: Values) => Values) | null>();
  for (const old of before.filter(({ kind }) => kind !== 'question')) {
    const now = after.find((each) => each.name === old.name && familyOf(each) === familyOf(old));
    const [oldFields, fields] = [fieldsOf(old, before), fieldsOf(now, after)];
    const shapes = fields.map((field) => JSON.stringify(field));
    if (!now) {
      migrations.set(old.name, null);
    } else if (!oldFields.every((field) => shapes.includes(JSON.stringify(field)))) {
      const convert = isEventKind(now.kind) ? completed : kept;
      // An optional field that was absent stays so, and does not take its default.
      const absent = Object.fromEntries(oldFields.map(({ name }) => [name, undefined]));
      migrations.set(old.name, (value) => convert({ ...absent, ...value }, fields));
    }
  }
  return Object.fromEntries(migrations);
}
