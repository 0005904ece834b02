// A world's declared types as plain data, with no trace of where their fields lie.
import type { Core } from './core.js';
import type { Declaration, Element, Field, NamedKind } from './declaration.js';
import { type ElementLayout, type FieldLayout, layoutOf } from './layout.js';

function describeElement(element: ElementLayout): Element {
  if (element.kind === 'struct')
    return { kind: 'struct', fields: element.fields.map(describeField) };
  return element.kind === 'enum'
    ? { kind: 'enum', values: element.values }
    : { kind: element.kind };
}

function describeField({ name, element, length, list, optional, route }: FieldLayout): Field {
  const form = Object.entries({ length, list, optional, route }).filter(([, value]) => value);
  return { name, element: describeElement(element), ...Object.fromEntries(form) };
}

export function describe(core: Core): Declaration[] {
  return core.types.all().map((type) => {
    const { name, kind, base, fields } = type.layout;
    const parent = base ? layoutOf(core, base) : undefined;
    const own = fields.slice(parent?.fields.length).map(describeField);
    const retained = core.api.is_retained(type.address) === 1 && { retained: true };
    const defaults = type.defaults > 0 && { defaults: type.read(type.defaults) };
    const source = core.api.source_of(type.address);
    return {
      name,
      kind: kind as NamedKind,
      base: parent?.name,
      fields: own,
      ...retained,
      ...defaults,
      ...(core.api.is_secret(type.address) === 1 && { secret: true }),
      ...(source > 0 && { previous: layoutOf(core, source).name }),
    };
  });
}
