import { Table } from './table.js';
import { full, type Shapes } from './value-text.js';

/** Components or resources by name, each in full. */
export function valuesTable(
  kind: string,
  empty: string,
  shapeOf: Shapes,
): Table<[string, unknown]> {
  return new Table({
    label: `${kind}s`,
    empty,
    columns: [
      { title: kind, className: 'name', text: ([name]) => name },
      {
        title: 'Value',
        className: 'rest wrap',
        text: ([name, value]) => full(value, shapeOf(name)),
      },
    ],
  });
}
