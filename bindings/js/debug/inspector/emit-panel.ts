import { emitFrom } from '../../dom/emitter.js';
import { pathOf } from '../../dom/form.js';
import { Mistake } from '../../dom/parse.js';
import { linkTo } from '../../dom/target.js';
import type { Core } from '../../runtime/core.js';
import type { Field } from '../../runtime/declaration.js';
import { coreOf, type World } from '../../runtime/world.js';
import { Playback } from '../../sim/playback.js';
import { RegenerativeSimulation } from '../../sim/regenerative-simulation.js';
import type { TracedEvent } from '../trace.js';
import { create, setText } from './nodes.js';
import type { Panel } from './panel.js';
import { brief, type Shapes } from './value-text.js';

function typeText({ element, list, length, optional }: Field): string {
  const item =
    element.kind === 'struct'
      ? `{ ${element.fields.map(({ name }) => `"${name}": …`).join(', ')} }`
      : element.kind;
  return item + (list ? '[]' : length ? `[${length}]` : '') + (optional ? '?' : '');
}

function controlFor(field: Field): HTMLElement {
  const { element, list, length, optional } = field;
  const isOne = !list && !length;
  if (isOne && element.kind === 'bool' && !optional) return create('input', { type: 'checkbox' });
  if (isOne && (element.kind === 'bool' || element.kind === 'enum')) {
    const values = element.kind === 'enum' ? element.values : ['true', 'false'];
    const absent = optional ? [new Option('(absent)', '')] : [];
    return create('select', {}, ...absent, ...values.map((value) => new Option(value, value)));
  }
  const placeholder = typeText(field) + (isOne ? '' : ', with commas between');
  return create('input', {
    placeholder,
    spellcheck: false,
    autocomplete: 'off',
    autocapitalize: 'off',
  });
}

/** tickwire/dom converts and emits what this holds. */
function formFor(name: string, fields: readonly Field[]): HTMLFormElement {
  const rows = fields.map((field) => {
    const control = controlFor(field);
    control.dataset.field = field.name;
    return create('label', {}, create('span', {}, field.name), control);
  });
  const form = create('form', { noValidate: true }, ...rows, create('button', {}, 'Emit'));
  form.dataset.emit = name;
  return form;
}

/** A form for each request, made from its fields. */
export class EmitPanel implements Panel {
  readonly title = 'Emit';
  readonly element: HTMLElement;
  private readonly choice: HTMLSelectElement;
  private readonly holder = create('div');
  private readonly status = create('p', { className: 'note foot', role: 'status' });
  private readonly core: Core;
  /** The chosen request, and what came of the last press of Emit. */
  private name = '';
  private outcome = '';
  /** During a press, takes each event. */
  private hear: ((event: TracedEvent) => void) | undefined;

  constructor(
    private readonly world: World,
    private readonly shapeOf: Shapes,
  ) {
    const core = (this.core = coreOf(world));
    const requests = core.types.all().filter(({ layout }) => layout.kind === 'request');
    const options = requests.map(({ name }) => new Option(name, name));
    this.choice = create(
      'select',
      { ariaLabel: 'Request', className: 'search', hidden: !options.length },
      ...options,
    );
    const choose = () => {
      const { name, layout } = requests[this.choice.selectedIndex];
      this.name = name;
      this.outcome = '';
      this.holder.replaceChildren(formFor(name, layout.fields));
    };
    this.choice.oninput = choose;
    this.holder.oninput = ({ target }) => (target as HTMLInputElement).setCustomValidity('');
    this.holder.onsubmit = (event) => {
      event.preventDefault();
      this.outcome = this.press(event.target as HTMLFormElement);
    };
    if (requests.length > 0) choose();
    const bar = create('div', { className: 'bar' }, this.choice);
    const body = create('div', { className: 'scroll' }, this.holder);
    this.element = create('section', {}, bar, body, this.status);
  }

  add(event: TracedEvent): void {
    this.hear?.(event);
  }

  refresh(): void {
    this.holder.hidden = this.core.driver instanceof Playback;
    setText(this.status, this.statusText());
  }

  private statusText(): string {
    const { core } = this;
    if (!this.name) return 'The schema has no requests.';
    if (core.driver instanceof Playback) return 'A world that plays a recording takes no requests.';
    if (core.driver instanceof RegenerativeSimulation)
      return 'This world follows logs, so a request reaches only its listeners.';
    return this.outcome;
  }

  /** Emits what the form holds, and returns the outcome in words. */
  private press(form: HTMLFormElement): string {
    const { core } = this;
    const { onError } = core;
    const errors: unknown[] = [];
    let sent: TracedEvent | undefined;
    core.onError = (error, context) => {
      errors.push(error);
      onError(error, context);
    };
    this.hear = (event) => (sent ??= event.type === this.name ? event : undefined);
    try {
      emitFrom(linkTo(this.world), form);
    } catch (error) {
      if (error instanceof Mistake) {
        error.control!.setCustomValidity(error.message);
        error.control!.focus();
        return `Not emitted. ${pathOf(error.control!)}: ${error.message}`;
      }
      core.report(error);
    } finally {
      this.hear = undefined;
      core.onError = onError;
    }
    const [error] = errors;
    if (errors.length > 0)
      return `Failed: ${error instanceof Error ? error.message : brief(error)}`;
    if (!sent) return 'Not emitted. The world ignored it.';
    const what = `${brief(sent.data, this.shapeOf(sent.type))} in tick ${sent.tick}`;
    if (sent.prevented) return `Prevented ${what}${sent.reason ? `: ${sent.reason}` : ''}`;
    return `${sent.undone ? 'Undone' : 'Emitted'} ${what}`;
  }
}
