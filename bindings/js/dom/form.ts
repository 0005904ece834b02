// From a set of form controls to a payload.
import { isRecord } from '../runtime/arguments.js';
import type { Field } from '../runtime/declaration.js';
import { fail } from '../runtime/error.js';
import { fieldAt, isArray, itemOf, stepsOf } from './names.js';
import { checkLength, isBlank, mistake, Mistake, parse } from './parse.js';

/** Or a select, a textarea or a submit button, which have all that is used of them here. */
export type Control = HTMLInputElement;

interface Entry {
  /** What is left of the control's path. */
  steps: string[];
  control: Control;
}

export const pathOf = (control: Control) => control.dataset.field ?? control.name;

const isTickable = ({ type }: Control) => type === 'checkbox' || type === 'radio';

function textsOf(control: Control): string[] {
  if (control.validity.badInput) mistake(control.validationMessage);
  if (isTickable(control)) return control.checked ? [control.value] : [];
  if (control.localName !== 'select') return [control.value];
  return Array.from((control as unknown as HTMLSelectElement).selectedOptions, (o) => o.value);
}

function blaming<Value>(control: Control, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    if (error instanceof Mistake) error.control ??= control;
    throw error;
  }
}

/** The value of the controls that share one name. */
function readControls(field: Field, controls: Control[]): unknown {
  const [first] = controls;
  if (!isArray(field)) {
    const box = controls.findLast(({ type }) => type === 'checkbox');
    if (box && field.element.kind === 'bool') return box.checked;
    const last = controls.findLast((control) => textsOf(control).length > 0) ?? first;
    return blaming(last, () => parse(field, textsOf(last).at(-1) ?? ''));
  }
  if (controls.length === 1 && !isTickable(first) && first.localName !== 'select') {
    return parse(field, textsOf(first)[0]);
  }
  const items = controls.flatMap((control) =>
    blaming(control, () => {
      if (control.type === 'checkbox' && field.element.kind === 'bool') return [control.checked];
      const texts = textsOf(control).filter((text) => !isBlank(text));
      return texts.map((text) => parse(itemOf(field), text));
    }),
  );
  return field.optional && items.length === 0 ? undefined : checkLength(field, items);
}

const within = (entries: Entry[], step: string): Entry[] =>
  entries
    .filter(({ steps }) => steps[0] === step)
    .map(({ steps, control }) => ({ steps: steps.slice(1), control }));

const areBlank = (entries: Entry[]) =>
  entries.every(({ control }) => blaming(control, () => textsOf(control).every(isBlank)));

function readStruct(fields: readonly Field[], entries: Entry[], given: unknown): object {
  const value = isRecord(given) ? { ...given } : {};
  for (const field of fields) {
    const { name } = field;
    const own = within(entries, name);
    if (own.length > 0) value[name] = read(field, own, value[name]);
    else if (!field.optional && !Object.hasOwn(value, name)) {
      fail('INVALID_VALUE', `No control is named '${name}', and data-payload does not give it.`);
    }
  }
  return value;
}

function read(field: Field, entries: Entry[], given?: unknown): unknown {
  return blaming(entries[0].control, () => {
    const whole = entries.filter(({ steps }) => steps.length === 0).map(({ control }) => control);
    if (whole.length > 0) return readControls(field, whole);
    if (field.optional && areBlank(entries)) return undefined;
    if (!isArray(field) && field.element.kind === 'struct') {
      return readStruct(field.element.fields, entries, given);
    }
    const indices = [...new Set(entries.map(({ steps }) => steps[0]))].sort((a, b) => +a - +b);
    const rows = indices.map((index) => within(entries, index));
    const used = field.list ? rows.filter((row) => !areBlank(row)) : checkLength(field, rows);
    return used.map((row) => read(itemOf(field), row));
  });
}

/** With no schema to go by, the kind of control decides. */
function guessField(name: string, controls: Control[]): Field {
  const [{ type, multiple }] = controls;
  const list = multiple || (controls.length > 1 && type !== 'radio');
  const isNumber = type === 'number' || type === 'range';
  const kind = isNumber ? 'f64' : type === 'checkbox' && !list ? 'bool' : 'string';
  return { name, element: { kind }, list, optional: !list && (isNumber || type === 'radio') };
}

/** `given`, with the controls' values over it. Throws a Mistake if one of them is bad. */
export function readPayload(
  event: string,
  fields: readonly Field[] | undefined,
  controls: Control[],
  given: unknown,
): object {
  const entries = controls.map((control) => {
    if (!fields) return { steps: [pathOf(control)], control };
    fieldAt(event, fields, pathOf(control));
    return { steps: stepsOf(pathOf(control)), control };
  });
  const guess = (name: string) =>
    guessField(
      name,
      controls.filter((control) => pathOf(control) === name),
    );
  return readStruct(fields ?? [...new Set(controls.map(pathOf))].map(guess), entries, given);
}
