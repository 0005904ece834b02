// Spawning, and reading and writing components and resources.
import { COMPONENTS } from './abi.js';
import { checkEntity, isEntity, isRecord, refuse } from './arguments.js';
import type { Core } from './core.js';
import type { Entity } from './schema.js';
import { freezeDeeply, type ValueType } from './value-type.js';

export function spawn(core: Core, components: unknown): Entity {
  const { heap, scratch, types } = core;
  if (!isRecord(components)) refuse('The argument of spawn', 'an object of components', components);
  const { top } = scratch;
  try {
    const names = Object.keys(components);
    const list = scratch.zeroed(8 * names.length + 8);
    for (let i = 0; i < names.length; i++) {
      const type = types.declared(names[i], COMPONENTS);
      const at = type.encodePartial(components[names[i]]);
      heap.u32[(list >> 2) + 2 * i] = type.address;
      heap.u32[(list >> 2) + 2 * i + 1] = at;
    }
    return core.spawn(list);
  } finally {
    scratch.release(top);
  }
}

export function get({ api, scratch, types }: Core, entity: Entity, name: string): unknown {
  const type = types.declared(name, COMPONENTS);
  const { top } = scratch;
  try {
    const out = scratch.alloc(type.layout.size);
    return isEntity(entity) && api.get(entity, type.address, out)
      ? type.readFrozen(out)
      : undefined;
  } finally {
    scratch.release(top);
  }
}

/** Writes the fields that `value` has, to a component or, with entity 0, to a resource. */
export function set({ api, scratch }: Core, entity: Entity, type: ValueType, value: unknown): void {
  const { size, fields } = type.layout;
  const { top } = scratch;
  try {
    const at = scratch.zeroed(size + fields.length);
    type.struct.writeGiven(at, value, at + size);
    api.set(checkEntity(entity), type.address, at, at + size);
  } finally {
    scratch.release(top);
  }
}

export function getField(
  { api, types }: Core,
  entity: Entity,
  name: string,
  field: string,
): unknown {
  const { address, struct } = types.declared(name, COMPONENTS);
  const index = struct.indexOf(field, 'UNKNOWN_NAME');
  const cell = isEntity(entity) && api.find_cell(entity, address, index);
  return cell ? freezeDeeply(struct.codecs[index].read(cell)) : undefined;
}

export function setField(
  { api, scratch, types }: Core,
  entity: Entity,
  name: string,
  field: string,
  value: unknown,
): void {
  const { address, struct, layout } = types.declared(name, COMPONENTS);
  const index = struct.indexOf(field, 'UNKNOWN_NAME');
  const { top } = scratch;
  try {
    const cell = scratch.zeroed(layout.size);
    struct.codecs[index].write(cell, value);
    api.set_field(checkEntity(entity), address, index, cell);
  } finally {
    scratch.release(top);
  }
}
