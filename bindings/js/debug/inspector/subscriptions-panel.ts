import type { SubscriptionInfo } from '../subscriptions.js';
import type { Trace } from '../trace.js';
import { FILTER_HINT, parseFilter } from './filter.js';
import { create, searchBox, setText } from './nodes.js';
import type { Panel } from './panel.js';
import { Table } from './table.js';
import { brief, countText } from './value-text.js';

const ROWS = 300;

/** Subscriptions that differ at most in their key. */
type Group = SubscriptionInfo[];

function keysOf(group: Group): string {
  const { key } = group[0];
  if (group.length === 1) return key === undefined ? '' : `for ${brief(key)}`;
  return `${countText(group.length)} ${key === undefined ? 'times' : 'by key'}`;
}

function groupsOf(subscriptions: SubscriptionInfo[]): Group[] {
  const groups = new Map<string, Group>();
  for (const each of subscriptions) {
    const id = `${each.name}\0${each.kind}${each.language}${each.key === undefined}${each.system}`;
    if (!groups.get(id)?.push(each)) groups.set(id, [each]);
  }
  return [...groups.values()].sort(([a], [b]) => a.name.localeCompare(b.name));
}

/** Who listens to, handles and reads what. */
export function subscriptionsPanel(trace: Trace): Panel {
  const search = searchBox('Filter subscriptions', FILTER_HINT);
  const count = create('span', { className: 'dim' });
  const table = new Table<Group>({
    label: 'Subscriptions',
    empty: 'No subscriptions, or none that pass the filter.',
    columns: [
      { title: 'Event', className: 'name', text: ([{ name }]) => name },
      { title: 'System', className: 'system', text: ([{ system }]) => system ?? '–' },
      {
        title: 'As',
        className: 'rest',
        text: (group) =>
          `${group[0].language.toUpperCase()} ${group[0].kind} ${keysOf(group)}`.trim(),
      },
    ],
  });
  const refresh = () => {
    const passes = parseFilter(search.value);
    const found = trace
      .subscriptions()
      .filter(({ name, system, key }) => passes(name, system, key));
    const groups = groupsOf(found);
    table.show(groups.slice(0, ROWS));
    setText(
      count,
      groups.length > ROWS
        ? `${ROWS} of ${countText(groups.length)} rows`
        : `${countText(found.length)} in all`,
    );
  };
  const bar = create('div', { className: 'bar' }, search, count);
  return { title: 'Listeners', element: create('section', {}, bar, table.element), refresh };
}
