// What an element with `data-emit` sends.
import { isRecord } from '../runtime/arguments.js';
import type { Field } from '../runtime/declaration.js';
import { fail, show } from '../runtime/error.js';
import { type Control, pathOf, readPayload } from './form.js';
import { fieldAt, fieldsOf, isArray } from './names.js';
import type { Link } from './target.js';

const BUTTONS = 'button, [type=button], [type=submit], [type=reset], [type=image]';
export const VALUES = `:is(input, select, textarea):not(${BUTTONS})`;

function parsePayload(json: string | undefined): unknown {
  try {
    return json === undefined ? undefined : JSON.parse(json);
  } catch (error) {
    const example = `data-payload='{"points": 5}'`;
    const reason = (error as Error).message;
    return fail('INVALID_VALUE', `data-payload must be JSON, as in ${example}. (${reason})`);
  }
}

/** Throws if the element's attributes do not fit the schema. */
export function readEmitter(link: Link, element: Element) {
  const name = element.getAttribute('data-emit')!.trim();
  const fields = fieldsOf(link.catalog(), name);
  const given = parsePayload(element.getAttribute('data-payload') ?? undefined);
  if (fields && given !== undefined) {
    if (!isRecord(given)) {
      fail('INVALID_VALUE', `data-payload must be a JSON object, not ${show(given)}.`);
    }
    for (const key of Object.keys(given)) fieldAt(name, fields, key);
  }
  if (element.matches(VALUES)) {
    const path = pathOf(element as Control);
    if (!path) fail('INVALID_ARGUMENT', 'Name the field that it fills, with name or data-field.');
    if (fields) fieldAt(name, fields, path);
  }
  return { name, fields, given };
}

/** The controls that a browser would submit, and the boxes that are not ticked. */
function controlsOf(form: HTMLFormElement, submitter: Element | null): Control[] {
  // A control named "elements" hides the form's own property.
  const all = Reflect.get(HTMLFormElement.prototype, 'elements', form);
  return (Array.from(all) as Control[]).filter(
    (control) =>
      (control === submitter || control.matches(`${VALUES}:not(:disabled, [data-emit])`)) &&
      pathOf(control),
  );
}

/** A control outside a form stands alone, but for boxes, which fill one array together. */
function groupOf(control: Control, field: Field | undefined): Control[] {
  if (control.type !== 'checkbox' || !field || !isArray(field)) return [control];
  const same = (other: Control) =>
    pathOf(other) === pathOf(control) &&
    other.dataset.emit === control.dataset.emit &&
    other.dataset.payload === control.dataset.payload;
  const root = control.getRootNode() as ParentNode;
  const boxes = root.querySelectorAll<Control>('[type=checkbox][data-emit]');
  return Array.from(boxes).filter(same);
}

export function emitFrom(link: Link, element: Element, submitter: Element | null = null): void {
  const { name, fields, given } = readEmitter(link, element);
  let controls;
  if (element.matches('form')) controls = controlsOf(element as HTMLFormElement, submitter);
  else if (element.matches(VALUES)) {
    const control = element as Control;
    controls = groupOf(control, fields && fieldAt(name, fields, pathOf(control)));
  }
  link.bus.emit(name, controls ? readPayload(name, fields, controls, given) : given);
}
