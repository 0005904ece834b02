import { refuse } from '../runtime/arguments.js';
import { TickwireError } from '../runtime/error.js';
import type { Schema } from '../runtime/schema.js';
import type { Unsubscribe } from '../runtime/subscription.js';
import { emitFrom, readEmitter, VALUES } from './emitter.js';
import type { Control } from './form.js';
import { follow } from './output.js';
import { Mistake } from './parse.js';
import { linkTo, type Target } from './target.js';

const WIRED = '[data-emit], [data-listen]';
const ATTRIBUTES = ['data-emit', 'data-payload', 'data-listen', 'data-field', 'data-key'];
/** These emit as they are dragged. Other controls wait for `change`. */
const SLIDERS = '[type=range], [type=color]';

const isElement = (node: EventTarget | null): node is Element =>
  (node as Node | null)?.nodeType === Node.ELEMENT_NODE;

function openingTag(element: Element): string {
  const shown = ['id', 'name', ...ATTRIBUTES].filter((name) => element.hasAttribute(name));
  const attributes = shown.map((name) => ` ${name}="${element.getAttribute(name)}"`);
  return `<${element.localName}${attributes.join('')}>`;
}

/**
 * Makes the elements under `root` that have `data-emit` emit, and those with `data-listen` show the
 * latest value, whenever they are added. Returns a function that undoes it.
 *
 * | Attribute | Gives |
 * | --- | --- |
 * | `data-emit` | The event that a click, a change or a submit emits |
 * | `data-payload` | JSON, for the fields that no control gives |
 * | `data-listen` | The event whose payload the element shows |
 * | `data-field` | The field or path to fill or show; by default, a control's `name` |
 * | `data-key` | The routing key that an output follows |
 *
 * A mistake in the markup goes to the world's `onError`, with the element as its `cause`.
 */
export function wire<S extends Schema>(
  root: Element | Document | DocumentFragment,
  world: Target<S>,
): () => void {
  if (typeof root?.querySelectorAll !== 'function') {
    refuse('The root', 'an element, a document or a shadow root', root);
  }
  const link = linkTo(world);
  const outputs = new Map<Element, Unsubscribe>();
  let flagged: Control | undefined;

  function unflag() {
    flagged?.setCustomValidity('');
    flagged = undefined;
  }

  function attempt(element: Element, act: () => void) {
    try {
      act();
    } catch (error) {
      if (error instanceof Mistake) {
        flagged = error.control!;
        flagged.setCustomValidity(error.message);
        // Nobody can put right a control that is hidden, or read only.
        if (flagged.willValidate) flagged.reportValidity();
        else blame(flagged, new TickwireError('INVALID_VALUE', error.message));
      } else if (error instanceof TickwireError) blame(element, error);
      else link.report(error);
    }
  }

  function blame(element: Element, { code, message }: TickwireError) {
    link.report(new TickwireError(code, `${openingTag(element)}: ${message}`, { cause: element }));
  }

  function update(element: Element) {
    outputs.get(element)?.();
    outputs.delete(element);
    if (!root.contains(element)) return;
    if (element.hasAttribute('data-emit')) attempt(element, () => readEmitter(link, element));
    if (element.hasAttribute('data-listen')) {
      attempt(element, () => outputs.set(element, follow(link, element)));
    }
  }

  function wiredIn(node: ParentNode): Element[] {
    const inner = Array.from(node.querySelectorAll(WIRED));
    return isElement(node) && node.matches(WIRED) ? [node, ...inner] : inner;
  }

  const observer = new MutationObserver((records) => {
    const changed = records.flatMap(({ type, target, addedNodes, removedNodes }) => {
      if (type === 'attributes') return [target as Element];
      const nodes = [...Array.from(addedNodes), ...Array.from(removedNodes)];
      return nodes.filter(isElement).flatMap(wiredIn);
    });
    new Set(changed).forEach(update);
  });

  function onClick(event: Event, target: Element) {
    // A browser will not submit a form while a message stands, though a script has put it right.
    if (target.closest('button, [type=submit]')) unflag();
    const element = target.closest('[data-emit]');
    if (!element || !root.contains(element)) return;
    if (element.matches(`form, ${VALUES}, :disabled, [aria-disabled=true]`)) return;
    if (element.matches('a, button:not([type=reset]), [type=submit]')) event.preventDefault();
    attempt(element, () => emitFrom(link, element));
  }

  function onEdit({ type }: Event, target: Element) {
    if (type === 'input') unflag();
    if (!target.matches(`${VALUES}[data-emit]`)) return;
    if (type !== (target.matches(SLIDERS) ? 'input' : 'change')) return;
    unflag();
    if ((target as Control).reportValidity()) attempt(target, () => emitFrom(link, target));
  }

  function onSubmit(event: Event, form: Element) {
    if (!form.hasAttribute('data-emit')) return;
    event.preventDefault();
    unflag();
    attempt(form, () => emitFrom(link, form, (event as SubmitEvent).submitter));
  }

  const listening = new AbortController();
  const on = { click: onClick, input: onEdit, change: onEdit, submit: onSubmit, reset: unflag };
  for (const [type, handle] of Object.entries(on)) {
    const listener = (event: Event) => isElement(event.target) && handle(event, event.target);
    root.addEventListener(type, listener, { signal: listening.signal });
  }
  observer.observe(root, { subtree: true, childList: true, attributeFilter: ATTRIBUTES });
  wiredIn(root).forEach(update);

  return () => {
    listening.abort();
    observer.disconnect();
    unflag();
    outputs.forEach((stop) => stop());
    outputs.clear();
  };
}
