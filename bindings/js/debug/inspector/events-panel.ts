import type { TracedEvent } from '../trace.js';
import { FILTER_HINT, parseFilter } from './filter.js';
import { create, searchBox } from './nodes.js';
import type { Panel } from './panel.js';
import { Table } from './table.js';
import { brief, full } from './value-text.js';

const ROWS = 100;

const fateOf = ({ prevented, undone }: TracedEvent) =>
  [prevented && 'prevented', undone && 'undone'].filter(Boolean).join(' ');

function describeLink(event: TracedEvent): HTMLElement {
  const { type, data, emitter, tick, reason } = event;
  const origin = `${emitter ? `by ${emitter}` : 'by no system'}, in tick ${tick}`;
  const fate = fateOf(event) + (reason ? `: ${reason}` : '');
  return create(
    'li',
    {},
    create('b', { className: 'name' }, type),
    ' ',
    create('span', { className: 'dim' }, origin),
    ' ',
    create('span', { className: 'bad' }, fate),
    create('code', {}, data === undefined ? '' : full(data)),
  );
}

/** The latest events that pass a filter, and the causes of the chosen one. */
export class EventsPanel implements Panel {
  readonly title = 'Events';
  readonly outlivesWorld = true;
  readonly element: HTMLElement;
  private filter = parseFilter('');
  /** Filtered as they come, so that a rare event stays however many others the trace drops. */
  private matches: TracedEvent[] = [];
  private shown: TracedEvent[] = [];
  private chosen: TracedEvent | undefined;
  private readonly live = create('input', { type: 'checkbox', checked: true });
  private readonly chain = create('ol', { className: 'chain' });
  private readonly detail = create(
    'div',
    { className: 'detail', hidden: true, tabIndex: 0 },
    create('h2', {}, 'Chain of causes'),
    this.chain,
  );
  private readonly table = new Table<TracedEvent>({
    label: 'Events, newest first',
    empty: 'No events yet, or none that pass the filter.',
    columns: [
      { title: 'Tick', className: 'number', text: ({ tick }) => String(tick) },
      { title: 'Event', className: 'name', text: ({ type }) => type },
      { title: 'Emitter', className: 'system', text: ({ emitter }) => emitter ?? '–' },
      {
        title: 'Payload',
        className: 'wide',
        text: ({ data }) => (data === undefined ? '' : brief(data)),
      },
    ],
    classOf: fateOf,
    onChoose: (event) => this.choose(event),
  });

  constructor(traced: () => TracedEvent[]) {
    const search = searchBox('Filter events', FILTER_HINT);
    search.oninput = () => {
      this.filter = parseFilter(search.value);
      const known = new Set([...this.shown, ...this.matches, ...traced()]);
      this.matches = [];
      for (const event of [...known].sort((a, b) => a.sequence - b.sequence)) this.add(event);
      this.showMatches();
    };
    this.live.onchange = () => this.live.checked && this.choose(undefined);
    // Rows must not move under the pointer or the focus.
    for (const type of ['pointerdown', 'focusin'])
      this.table.element.addEventListener(type, () => (this.live.checked = false));
    const bar = create('div', { className: 'bar' }, search, create('label', {}, this.live, 'Live'));
    this.element = create('section', {}, bar, this.table.element, this.detail);
  }

  add(event: TracedEvent): void {
    if (!this.filter(event.type, event.emitter, event.key)) return;
    if (this.matches.push(event) >= 4 * ROWS) this.matches = this.matches.slice(-ROWS);
  }

  refresh(): void {
    if (this.live.checked) this.showMatches();
  }

  private showMatches(): void {
    this.shown = this.matches.slice(-ROWS).reverse();
    this.table.show(this.shown, this.chosen);
  }

  private choose(event: TracedEvent | undefined): void {
    this.chosen = event;
    const links = [];
    for (let link = event; link; link = link.cause) links.unshift(describeLink(link));
    this.chain.replaceChildren(...links);
    this.detail.hidden = !event;
    this.table.show(this.shown, event);
  }
}
