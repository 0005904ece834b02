// Gives the core the types that were declared in JS. It checks them and lays them out.
import {
  type Address,
  COMPONENTS,
  EVENTS,
  type Kind,
  KINDS,
  LIST,
  OPTIONAL,
  RESOURCES,
  ROUTE,
} from './abi.js';
import type { Core } from './core.js';
import type { Declaration, Element, Field } from './declaration.js';
import { fail, failWith } from './error.js';

function declareType(core: Core, name: string, kind: Kind, base: Address, rows: number[][]) {
  const { api, scratch } = core;
  const fields = scratch.words(rows.flat());
  return api.declare(scratch.name(name), KINDS.indexOf(kind), base, fields, rows.length);
}

function declareElement(core: Core, path: string, element: Element): Address {
  if (element.kind === 'struct') {
    return declareType(core, path, 'struct', 0, fieldRows(core, path, element.fields));
  }
  if (element.kind !== 'enum') return core.api.scalar(KINDS.indexOf(element.kind));
  const rows = element.values.map((value) => [core.scratch.name(value), 0, 0, 0]);
  return declareType(core, path, 'enum', 0, rows);
}

function fieldRows(core: Core, owner: string, fields: readonly Field[]): number[][] {
  return fields.map(({ name, element, length = 0, optional, list, route }) => [
    core.scratch.name(name),
    declareElement(core, `${owner}.${name}`, element),
    length,
    (optional ? OPTIONAL : 0) | (list ? LIST : 0) | (route ? ROUTE : 0),
  ]);
}

function findBase({ types }: Core, name: string, base: string): Address {
  const found = types.find(base);
  if (found?.layout) return found.address;
  const hint = types.suggest(base, EVENTS);
  return fail(
    'INVALID_SCHEMA',
    `'${name}' cannot extend '${base}', which has no declared fields, or leads back to it.${hint}`,
  );
}

function declareDefaults({ api, types }: Core, name: string, defaults: unknown): void {
  const type = types.declared(name, COMPONENTS | RESOURCES);
  let value;
  try {
    value = type.encodePartial(defaults);
  } catch (cause) {
    failWith('INVALID_SCHEMA', `The $defaults of '${name}' do not fit`, cause);
  }
  api.declare_defaults(type.address, value);
}

export function declareAll(core: Core, declarations: readonly Declaration[]): void {
  for (const { name, kind, base, fields, retained, secret, defaults } of declarations) {
    if (!fields) {
      core.types.listByReference(name);
      continue;
    }
    core.scratch.during(() => {
      const parent = base === undefined ? 0 : findBase(core, name, base);
      const type = declareType(core, name, kind, parent, fieldRows(core, name, fields));
      if (retained) core.api.retain_events(type);
      if (secret) core.api.declare_secret(type);
      if (defaults !== undefined) declareDefaults(core, name, defaults);
    });
  }
  for (const { name, previous } of declarations) {
    if (previous === undefined) continue;
    const [own, source] = [name, previous].map((each) => core.types.declared(each, COMPONENTS));
    core.api.declare_previous(own.address, source.address);
  }
}
