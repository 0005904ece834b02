// Any value as short text. An undeclared event may carry anything, so this runs none of its getters.

import { shortenF32 } from '../../dom/f32.js';
import type { Core } from '../../runtime/core.js';
import type { Element } from '../../runtime/declaration.js';

const MAX_DEPTH = 4;

/** What a value is declared as, or each item of an array is. Only this tells an f32 from an f64. */
export type Shape = Element | undefined;

/** The shape of an event, a component or a resource, by its name. */
export type Shapes = (name: string) => Shape;

/** It goes on working once the world has ended, for the names that were declared by now. */
export function shapesOf(core: Core): Shapes {
  const known = new Map(core.types.all().map((type) => [type.name, type]));
  return (name) => {
    const type = known.get(name) ?? (core.ended ? undefined : core.types.find(name));
    return type?.layout && { kind: 'struct', fields: type.layout.fields };
  };
}

const memberOf = (shape: Shape, key: string): Shape =>
  shape?.kind === 'struct' ? shape.fields.find(({ name }) => name === key)?.element : undefined;

function membersText(value: object, shape: Shape, room: number, depth: number): string {
  const isList = Array.isArray(value) || ArrayBuffer.isView(value);
  const keys = isList ? Array.prototype.keys.call(value) : Object.keys(value);
  let text = '';
  for (const key of keys) {
    if (text) text += ', ';
    if (text.length >= room || depth >= MAX_DEPTH) {
      text += '…';
      break;
    }
    const own = Object.getOwnPropertyDescriptor(value, key);
    if (!isList) text += `${key}: `;
    const inner = isList ? shape : memberOf(shape, String(key));
    text += own?.get ? '(getter)' : valueText(own?.value, inner, room - text.length, depth + 1);
  }
  return isList ? `[${text}]` : text ? `{ ${text} }` : '{}';
}

/** Stops soon after `room` characters. */
function valueText(value: unknown, shape: Shape, room: number, depth = 0): string {
  if (typeof value === 'string')
    return JSON.stringify(value.length > room ? `${value.slice(0, Math.max(room, 0))}…` : value);
  if (typeof value === 'number') {
    return String(shape?.kind === 'f32' && !Number.isInteger(value) ? shortenF32(value) : value);
  }
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return '(function)';
  if (typeof value !== 'object' || value === null) return String(value);
  const kind = Object.prototype.toString.call(value).slice('[object '.length, -1);
  const members = membersText(value, shape, room, depth);
  return kind === 'Object' || kind === 'Array' ? members : `${kind} ${members}`;
}

export const brief = (value: unknown, shape?: Shape) => valueText(value, shape, 120);
export const full = (value: unknown, shape?: Shape) => valueText(value, shape, 4000);
export const countText = (count: number) => count.toLocaleString('en');
