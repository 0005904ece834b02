import type { World } from '../../runtime/world.js';
import { parseSnapshot, type Post } from '../../sim/files/parse-snapshot.js';
import { create, setText } from './nodes.js';
import type { Panel } from './panel.js';
import { Table } from './table.js';
import { brief, countText, type Shapes } from './value-text.js';

const MOST_ROWS = 200;

/** The declared events that are waiting. They come from a whole snapshot, so only on request. */
export function postsPanel(world: World, shapeOf: Shapes): Panel {
  const summary = create('span', { className: 'dim' }, 'Not listed yet');
  const table = new Table<Post & { due: number }>({
    label: 'Posts',
    columns: [
      { title: 'Id', className: 'system', text: ({ id }) => String(id) },
      { title: 'Tick', className: 'system', text: ({ due }) => String(due) },
      {
        title: 'Event',
        className: 'rest',
        text: ({ type, data }) => `${type} ${brief(data, shapeOf(type))}`,
      },
    ],
  });
  let isWanted = false;
  const button = create('button', { onclick: () => (isWanted = true) }, 'List posted events');

  function refresh(): void {
    if (!isWanted) return;
    isWanted = false;
    const { tick, posts } = parseSnapshot(world.snapshot());
    const soonest = posts.sort((a, b) => a.delay - b.delay).slice(0, MOST_ROWS);
    table.show(soonest.map((post) => ({ ...post, due: tick + 1 + post.delay })));
    const cut = posts.length > MOST_ROWS ? `The next ${MOST_ROWS} of ` : '';
    setText(summary, `${cut}${countText(posts.length)} waiting after tick ${tick}`);
  }

  const bar = create('div', { className: 'bar' }, button, summary);
  return { title: 'Posts', element: create('section', {}, bar, table.element), refresh };
}
