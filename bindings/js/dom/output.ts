// Keeps an element with `data-listen` showing the latest value.
import type { Field } from '../runtime/declaration.js';
import { fail } from '../runtime/error.js';
import type { Key } from '../runtime/schema.js';
import type { Unsubscribe } from '../runtime/subscription.js';
import { VALUES } from './emitter.js';
import { shortenF32 } from './f32.js';
import type { Control } from './form.js';
import { fieldAt, fieldsOf, stepsOf } from './names.js';
import type { Link } from './target.js';

function format(value: unknown, isF32: boolean): string {
  if (value === undefined || value === null) return '';
  if (Array.isArray(value)) return value.map((item) => format(item, isF32)).join(', ');
  if (typeof value === 'object') return JSON.stringify(value);
  return String(isF32 ? shortenF32(value as number) : (value as string));
}

function display(element: Element, value: unknown, isF32: boolean): void {
  const text = format(value, isF32);
  const control = element as Control;
  const isChosen = (option: string) => [value].flat().some((v) => format(v, isF32) === option);
  if (element.matches('input:is([type=checkbox], [type=radio])')) {
    const isSwitch = control.type === 'checkbox' && typeof value === 'boolean';
    control.checked = isSwitch ? value : isChosen(control.value);
  } else if (element.matches('select[multiple]')) {
    element.querySelectorAll('option').forEach((o) => (o.selected = isChosen(o.value)));
  } else if (element.matches(`${VALUES}, progress, meter`)) control.value = text;
  else if (element.textContent !== text) element.textContent = text;
}

function keyOf(text: string, fields: readonly Field[] | undefined): Key {
  const field = fields?.find(({ route }) => route) ?? fields?.find((f) => f.name === 'entityId');
  return field?.element.kind !== 'string' && /^\s*-?\d+\s*$/.test(text) ? Number(text) : text;
}

export function follow(link: Link, element: Element): Unsubscribe {
  const name = element.getAttribute('data-listen')!.trim();
  const fields = fieldsOf(link.catalog(), name);
  const path =
    element.getAttribute('data-field')?.trim() ||
    (element.matches(VALUES) && (element as Control).name) ||
    (fields?.length === 1 ? fields[0].name : '');
  if (fields && !path) {
    const names = fields.map((field) => field.name).join(', ') || 'none';
    fail('INVALID_ARGUMENT', `Choose a field with data-field. '${name}' has: ${names}.`);
  }
  const isF32 = fields !== undefined && fieldAt(name, fields, path).element.kind === 'f32';
  const steps = stepsOf(path);
  const member = (value: unknown, step: string) => (value as Record<string, unknown>)?.[step];
  const hear = (payload: unknown) => display(element, steps.reduce(member, payload), isF32);

  const key = element.getAttribute('data-key');
  return key === null
    ? link.bus.on(name, hear, { latest: true })
    : link.bus.onForEntity(name, keyOf(key, fields), hear, { latest: true });
}
