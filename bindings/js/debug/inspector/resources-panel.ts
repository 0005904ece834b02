import type { World } from '../../runtime/world.js';
import { create } from './nodes.js';
import type { Panel } from './panel.js';
import type { Shapes } from './value-text.js';
import { valuesTable } from './values-table.js';

export function resourcesPanel(world: World, resources: string[], shapeOf: Shapes): Panel {
  const table = valuesTable('Resource', 'The schema has no resources.', shapeOf);
  return {
    title: 'Resources',
    element: create('section', {}, table.element),
    refresh: () => table.show(resources.map((name) => [name, world.resource(name)])),
  };
}
