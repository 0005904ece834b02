import type { World } from '../../runtime/world.js';
import { create } from './nodes.js';
import type { Panel } from './panel.js';
import { valuesTable } from './values-table.js';

export function resourcesPanel(world: World, resources: string[]): Panel {
  const table = valuesTable('Resource', 'The schema has no resources.');
  return {
    title: 'Resources',
    element: create('section', {}, table.element),
    refresh: () => table.show(resources.map((name) => [name, world.resource(name)])),
  };
}
