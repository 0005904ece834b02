import type { Trace } from '../trace.js';
import type { TraceWarning } from '../warnings.js';
import { create } from './nodes.js';
import type { Panel } from './panel.js';
import { Table } from './table.js';

const KINDS = { repeat: 'Repeat', race: 'Race', neverEmitted: 'Never emitted' };

export function warningsPanel(trace: Trace, hasEnded: () => boolean): Panel {
  const check = create(
    'button',
    { onclick: () => trace.checkNeverEmitted() },
    'Find names never emitted',
  );
  const table = new Table<TraceWarning>({
    label: 'Warnings',
    empty: 'No warnings.',
    columns: [
      { title: 'Kind', className: 'system warn', text: ({ kind }) => KINDS[kind] },
      { title: 'Warning', className: 'rest wrap', text: ({ message }) => message },
    ],
  });
  return {
    get title() {
      const { length } = trace.warnings;
      return length ? `Warnings (${length})` : 'Warnings';
    },
    outlivesWorld: true,
    element: create('section', {}, create('div', { className: 'bar' }, check), table.element),
    refresh() {
      check.disabled = hasEnded();
      table.show(trace.warnings);
    },
  };
}
