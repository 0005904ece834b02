// The pieces that the reports of `tickwire inspect` are made of.
import type { Viewers } from '../sim/files/records.js';
import { showValue } from './terminal-text.js';

export const indent = (lines: string[]) => lines.map((line) => `  ${line}`);

/** Nothing, if there are no lines. */
export const section = (title: string, lines: string[]) =>
  lines.length > 0 ? [title, ...indent(lines)] : [];

export const count = (number: number, one: string, many = `${one}s`) =>
  `${number} ${number === 1 ? one : many}`;

export function showEvent(event: {
  type: string;
  data: unknown;
  delay?: number;
  sender?: number;
}): string {
  const from = event.sender === undefined ? '' : `, from player ${event.sender}`;
  const wait = event.delay ? `, delayed by ${count(event.delay, 'tick')}` : '';
  return `${event.type} ${showValue(event.data)}${from}${wait}`;
}

/** `entity 3, Health.hp`, or as much of that as there is. */
export function showPlace(place: { entity?: number; component?: string; field?: string }): string {
  const member = [place.component, place.field].filter(Boolean).join('.');
  return [place.entity !== undefined && `entity ${place.entity}`, member]
    .filter(Boolean)
    .join(', ');
}

export const showViewers = (viewers: Viewers) =>
  viewers === 'everyone'
    ? viewers
    : viewers.map((player) => `player ${player}`).join(', ') || 'nobody';
