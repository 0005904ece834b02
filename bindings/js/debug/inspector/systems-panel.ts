import type { SystemTime } from '../system-times.js';
import type { Trace } from '../trace.js';
import { create, setText } from './nodes.js';
import type { Panel } from './panel.js';
import { Table } from './table.js';

/** The time that each system takes in a tick. */
export function systemsPanel(trace: Trace): Panel {
  let total = 0;
  const summary = create('div', { className: 'bar dim' });
  const table = new Table<SystemTime>({
    label: 'Systems',
    empty: 'No systems.',
    columns: [
      { title: 'System', className: 'name', text: ({ name }) => name },
      { title: 'In', className: 'short', text: ({ language }) => language.toUpperCase() },
      {
        title: 'Time a tick',
        className: 'rest share',
        text: ({ milliseconds }) => `${milliseconds.toFixed(3)} ms`,
        share: ({ milliseconds }) => milliseconds / (total || 1),
      },
    ],
  });
  const refresh = () => {
    const times = trace.systems();
    total = times.reduce((sum, { milliseconds }) => sum + milliseconds, 0);
    table.show(times);
    setText(
      summary,
      `${total.toFixed(3)} ms a tick, with the events they emit and the cost of tracing those`,
    );
  };
  return { title: 'Systems', element: create('section', {}, summary, table.element), refresh };
}
