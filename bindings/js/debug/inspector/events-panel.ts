import type { TracedEvent } from '../trace.js';
import { FILTER_HINT, parseFilter } from './filter.js';
import { create, searchBox, setText } from './nodes.js';
import type { Panel } from './panel.js';
import { Table } from './table.js';
import { brief, countText, full, type Shapes } from './value-text.js';

const ROWS = 100;

const fateOf = ({ prevented, undone }: TracedEvent) =>
  [prevented && 'prevented', undone && 'undone'].filter(Boolean).join(' ');

const eventsText = (count: number, age: string) =>
  `${countText(count)} ${age} event${count === 1 ? '' : 's'}`;

function describeLink(event: TracedEvent, shapeOf: Shapes): HTMLElement {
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
    create('code', {}, data === undefined ? '' : full(data, shapeOf(type))),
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
  /** How many matches have come since the list was last drawn. */
  private unshown = 0;
  /** How many events were gone by the time that the filter was typed. */
  private dropped = 0;
  private readonly note = create('p', { className: 'note foot' });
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
    columns: [
      { title: 'Tick', className: 'number', text: ({ tick }) => String(tick) },
      { title: 'Event', className: 'name', text: ({ type }) => type },
      { title: 'Emitter', className: 'system', text: ({ emitter }) => emitter ?? '–' },
      {
        title: 'Payload',
        className: 'wide',
        text: ({ type, data }) => (data === undefined ? '' : brief(data, this.shapeOf(type))),
      },
    ],
    classOf: fateOf,
    onChoose: (event) => this.choose(event),
  });

  constructor(
    traced: () => TracedEvent[],
    private readonly shapeOf: Shapes,
  ) {
    const search = searchBox('Filter events', FILTER_HINT);
    search.oninput = () => {
      this.filter = parseFilter(search.value);
      const kept = traced();
      const known = new Set([...this.shown, ...this.matches, ...kept]);
      this.dropped = (kept.at(-1)?.sequence ?? 0) - known.size;
      this.matches = [];
      for (const event of [...known].sort((a, b) => a.sequence - b.sequence)) this.add(event);
      this.showMatches();
    };
    this.live.onchange = () => this.live.checked && this.choose(undefined);
    // Rows must not move under the pointer or the focus.
    for (const type of ['mousedown', 'touchstart', 'focusin'])
      this.table.element.addEventListener(type, () => (this.live.checked = false), {
        passive: true,
      });
    const bar = create('div', { className: 'bar' }, search, create('label', {}, this.live, 'Live'));
    this.element = create('section', {}, bar, this.table.element, this.note, this.detail);
  }

  add(event: TracedEvent): void {
    if (!this.filter(event.type, event.emitter, event.key)) return;
    this.unshown++;
    if (this.matches.push(event) >= 4 * ROWS) this.matches = this.matches.slice(-ROWS);
  }

  refresh(): void {
    if (this.live.checked) this.showMatches();
    const text = this.noteText();
    setText(this.note, text);
    this.note.hidden = !text;
  }

  /** Why the list may not be what was expected. */
  private noteText(): string {
    const { unshown, dropped, shown } = this;
    const held = `Held, with ${eventsText(unshown, 'newer')}. Tick Live for more.`;
    const lost = `The trace dropped ${eventsText(dropped, 'older')} before this filter was set.`;
    const notes = [!this.live.checked && held, dropped > 0 && shown.length < ROWS && lost];
    const empty = shown.length > 0 ? '' : 'No events yet, or none that pass the filter.';
    return notes.filter(Boolean).join(' ') || empty;
  }

  private showMatches(): void {
    this.unshown = 0;
    this.shown = this.matches.slice(-ROWS).reverse();
    this.table.show(this.shown, this.chosen);
  }

  private choose(event: TracedEvent | undefined): void {
    this.chosen = event;
    const links = [];
    for (let link = event; link; link = link.cause) links.unshift(describeLink(link, this.shapeOf));
    this.chain.replaceChildren(...links);
    this.detail.hidden = !event;
    this.table.show(this.shown, event);
  }
}
