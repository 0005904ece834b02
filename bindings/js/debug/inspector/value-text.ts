// Any value as short text. An undeclared event may carry anything, so this runs none of its getters.

const MAX_DEPTH = 4;

function numberText(value: number): string {
  // An f32 reads back as 0.10000000149011612.
  const isSingle = !Number.isInteger(value) && Math.fround(value) === value;
  return String(isSingle ? Number(value.toPrecision(7)) : value);
}

function membersText(value: object, room: number, depth: number): string {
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
    text += own?.get ? '(getter)' : valueText(own?.value, room - text.length, depth + 1);
  }
  return isList ? `[${text}]` : text ? `{ ${text} }` : '{}';
}

/** Stops soon after `room` characters. */
export function valueText(value: unknown, room: number, depth = 0): string {
  if (typeof value === 'string')
    return JSON.stringify(value.length > room ? `${value.slice(0, Math.max(room, 0))}…` : value);
  if (typeof value === 'number') return numberText(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return '(function)';
  if (typeof value !== 'object' || value === null) return String(value);
  const kind = Object.prototype.toString.call(value).slice('[object '.length, -1);
  const members = membersText(value, room, depth);
  return kind === 'Object' || kind === 'Array' ? members : `${kind} ${members}`;
}

export const brief = (value: unknown) => valueText(value, 120);
export const full = (value: unknown) => valueText(value, 4000);
export const countText = (count: number) => count.toLocaleString('en');
