import { Table } from './table.js';
import { full } from './value-text.js';

/** Components or resources by name, each in full. */
export function valuesTable(kind: string, empty: string): Table<[string, unknown]> {
  return new Table({
    label: `${kind}s`,
    empty,
    columns: [
      { title: kind, className: 'name', text: ([name]) => name },
      { title: 'Value', className: 'rest wrap', text: ([, value]) => full(value) },
    ],
  });
}
