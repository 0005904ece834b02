import { chooseByArrows, create, setText } from './nodes.js';

export interface Column<Item> {
  title: string;
  className: string;
  text(item: Item): string;
  /** From 0 to 1, drawn as a bar behind the text. */
  share?(item: Item): number;
}

export interface TableOptions<Item> {
  label: string;
  columns: Column<Item>[];
  /** Shown in place of no rows. */
  empty?: string;
  classOf?(item: Item): string;
  /** With this, a row can be chosen, by a click or by the arrow keys. */
  onChoose?(item: Item): void;
}

/** A table that reuses its rows, so that a refresh keeps the focus and the scroll position. */
export class Table<Item> {
  readonly element: HTMLElement;
  private readonly body = create('tbody');
  private readonly empty: HTMLElement;
  private items: readonly Item[] = [];

  constructor(private readonly options: TableOptions<Item>) {
    const { label, columns, empty = '', onChoose } = options;
    const titles = columns.map(({ title, className }) => create('th', { className }, title));
    const head = create('thead', {}, create('tr', {}, ...titles));
    const table = create('table', { ariaLabel: label }, head, this.body);
    this.empty = create('p', { className: 'note' }, empty);
    this.element = create('div', { className: 'scroll' }, table, this.empty);
    if (onChoose) chooseByArrows(this.body, 'ArrowUp', 'ArrowDown');
    else this.element.tabIndex = 0;
  }

  show(items: readonly Item[], chosen?: Item): void {
    const { rows } = this.body;
    const { columns, classOf, onChoose } = this.options;
    this.items = items;
    this.empty.hidden = items.length > 0 || !this.options.empty;
    while (rows.length > items.length) this.body.deleteRow(-1);
    const tabStop = Math.max(0, items.indexOf(chosen as Item));
    items.forEach((item, index) => {
      const row = rows[index] ?? this.addRow();
      row.className = classOf?.(item) ?? '';
      columns.forEach((column, i) => {
        const cell = row.cells[i];
        setText(cell.firstElementChild ?? cell, column.text(item));
        if (column.share) cell.style.setProperty('--share', `${column.share(item) * 100}%`);
      });
      if (!onChoose) return;
      const button = row.querySelector('button')!;
      button.tabIndex = index === tabStop ? 0 : -1;
      button.ariaCurrent = item === chosen ? 'true' : null;
    });
  }

  private addRow(): HTMLTableRowElement {
    const { columns, onChoose } = this.options;
    const row = this.body.insertRow();
    row.append(...columns.map(({ className }) => create('td', { className })));
    if (!onChoose) return row;
    const button = create('button');
    row.querySelector('.name')!.append(button);
    row.onclick = () => {
      button.focus();
      onChoose(this.items[row.sectionRowIndex]);
    };
    return row;
  }
}
