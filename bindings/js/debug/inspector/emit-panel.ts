import type { Core } from '../../runtime/core.js';
import type { Field } from '../../runtime/declaration.js';
import { Playback } from '../../sim/playback.js';
import { RegenerativeSimulation } from '../../sim/regenerative-simulation.js';
import type { TracedEvent } from '../trace.js';
import { create, setText } from './nodes.js';
import type { Panel } from './panel.js';
import { brief } from './value-text.js';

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
  const form = create('form', {}, ...rows, create('button', {}, 'Emit'));
  form.dataset.emit = name;
  return form;
}

/** A form for each request, made from its fields. */
export class EmitPanel implements Panel {
  readonly title = 'Emit';
  readonly element: HTMLElement;
  private readonly choice: HTMLSelectElement;
  private readonly holder = create('div');
  private readonly status = create('p', { className: 'note', role: 'status' });
  /** The chosen request, and when it last came from outside code, such as this form. */
  private name = '';
  private last: TracedEvent | undefined;

  constructor(private readonly core: Core) {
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
      this.last = undefined;
      this.holder.replaceChildren(formFor(name, layout.fields));
    };
    this.choice.oninput = choose;
    if (requests.length > 0) choose();
    const body = create('div', { className: 'scroll' }, this.holder, this.status);
    this.element = create('section', {}, create('div', { className: 'bar' }, this.choice), body);
  }

  add(event: TracedEvent): void {
    if (event.type === this.name && !event.emitter) this.last = event;
  }

  refresh(): void {
    this.holder.hidden = this.core.driver instanceof Playback;
    setText(this.status, this.statusText());
  }

  private statusText(): string {
    const { core, last } = this;
    if (!this.name) return 'The schema has no requests.';
    if (core.driver instanceof Playback) return 'A world that plays a recording takes no requests.';
    if (core.driver instanceof RegenerativeSimulation)
      return 'This world follows logs, so a request reaches only its listeners.';
    if (!last) return '';
    const what = `${brief(last.data)} in tick ${last.tick}`;
    return last.prevented
      ? `Prevented ${what}${last.reason ? `: ${last.reason}` : ''}`
      : `Emitted ${what}`;
  }
}
