import type { Query } from '../../runtime/query.js';
import type { Entity } from '../../runtime/schema.js';
import type { World } from '../../runtime/world.js';
import { create, searchBox, setText } from './nodes.js';
import type { Panel } from './panel.js';
import { Table } from './table.js';
import { brief, countText, type Shapes } from './value-text.js';
import { valuesTable } from './values-table.js';

const PAGE = 50;

/** Costs a step for each chunk, however many entities come before the page. */
function pageOf(query: Query, first: number): Entity[] {
  const page: Entity[] = [];
  let toSkip = first;
  query.chunks(
    ({ count, entities }) => {
      page.push(...entities.subarray(toSkip, toSkip + PAGE - page.length));
      toSkip = Math.max(0, toSkip - count);
    },
    { readOnly: true },
  );
  return page;
}

/** A page of entities, and the components of the chosen one. */
export function entitiesPanel(world: World, components: string[], shapeOf: Shapes): Panel {
  let query: Query | undefined;
  let first = 0;
  let chosen: Entity | undefined;
  const componentsOf = (entity: Entity) => components.filter((name) => world.has(entity, name));
  const summaryOf = (entity: Entity) =>
    componentsOf(entity)
      .map((name) => `${name} ${brief(world.get(entity, name), shapeOf(name))}`)
      .join('  ');

  const options = components.map((name) => new Option(name, name));
  const required = create(
    'select',
    { ariaLabel: 'With component' },
    new Option('All', ''),
    ...options,
  );
  const search = searchBox('Show entity', 'Number');
  const range = create('span', { className: 'dim' });
  const back = create('button', { ariaLabel: 'Previous page' }, '‹');
  const forward = create('button', { ariaLabel: 'Next page' }, '›');
  const heading = create('h2');
  const values = valuesTable('Component', 'No components.', shapeOf);
  const detail = create('div', { className: 'detail' }, heading, values.element);
  const table = new Table<Entity>({
    label: 'Entities',
    empty: 'No entities.',
    columns: [
      { title: 'Entity', className: 'name short', text: String },
      { title: 'Components', className: 'rest', text: summaryOf },
    ],
    onChoose(entity) {
      chosen = entity;
      search.value = String(entity);
    },
  });

  search.inputMode = 'numeric';
  search.oninput = () => (chosen = search.value.trim() ? Number(search.value) : undefined);
  required.oninput = () => {
    query = undefined;
    first = 0;
  };
  back.onclick = () => (first -= PAGE);
  forward.onclick = () => (first += PAGE);

  function showChosen(entity: Entity): void {
    const name = search.value.trim();
    const parent = world.parent(entity) ? `, child of ${world.parent(entity)}` : '';
    setText(
      heading,
      world.isAlive(entity) ? `Entity ${name}${parent}` : `No entity ${name} is alive`,
    );
    values.show(componentsOf(entity).map((each) => [each, world.get(entity, each)]));
  }

  function refresh(): void {
    query ??= world.query({ required: required.value ? [required.value] : [] });
    const { size } = query;
    first = Math.max(0, Math.min(first, (Math.ceil(size / PAGE) - 1) * PAGE));
    const page = pageOf(query, first);
    table.show(page, chosen);
    setText(
      range,
      size ? `${countText(first + 1)}–${countText(first + page.length)} of ${countText(size)}` : '',
    );
    back.ariaDisabled = String(first === 0);
    forward.ariaDisabled = String(first + PAGE >= size);
    detail.hidden = chosen === undefined;
    if (chosen !== undefined) showChosen(chosen);
  }

  const bar = create('div', { className: 'bar' }, required, search, range, back, forward);
  return { title: 'Entities', element: create('section', {}, bar, table.element, detail), refresh };
}
