// The map, as a grid of buttons, and the marks that say what a click on each would do.
import { create, find, setNumbers, sprite } from './dom.js';
import type { Orders } from './orders.js';
import { nameOf, unitAt } from './units.js';
import type { Cell, Tactics } from './world.js';

const cells = new Map<EventTarget | null, Cell>();

export const cellName = ({ x, y }: Cell) => `${String.fromCharCode(65 + x)}${y + 1}`;
export const cellOf = (tile: EventTarget | null) => cells.get(tile);
export const tileAt = ({ x, y }: Cell): HTMLElement | null => find(`[data-cell="${x},${y}"]`);

export function drawBoard(world: Tactics): void {
  const { width, height, tiles } = world.resource('Map');
  setNumbers(find('#board'), { width, height });
  tiles.forEach((terrain, i) => {
    const [x, y] = [i % width, Math.floor(i / width)];
    const picture =
      terrain === 'grass' ? ['', 'tufts', '', 'flowers', ''][(x * x + 3 * y) % 5] : terrain;
    const tile = create('button', (x + y) % 2 ? 'tile odd' : 'tile', picture && sprite(picture));
    Object.assign(tile.dataset, { cell: `${x},${y}`, terrain });
    if (x === 0) tile.append(create('small', 'rank', `${y + 1}`));
    if (y === height - 1) tile.append(create('small', 'file', cellName({ x, y })[0]));
    tile.tabIndex = i === 0 ? 0 : -1;
    cells.set(tile, { x, y });
    find('#tiles').append(tile);
  });
}

export function drawMarks(world: Tactics, orders: Orders): void {
  const entityId = orders.unit;
  // These are questions, which the C answers even in a world that runs no rules.
  const reach = entityId ? world.ask('unit.reach', { entityId }).cells : [];
  const targets = entityId ? world.ask('unit.targets', { entityId }).targetIds : [];

  for (const cell of cells.values()) {
    const tile = tileAt(cell)!;
    const unit = unitAt(world, cell);
    let mark = '';
    if (reach.some(({ x, y }) => x === cell.x && y === cell.y)) mark = 'reachable';
    if (unit && (targets.includes(unit) || orders.mayOffer(unit))) mark = 'target';
    if (unit && unit === entityId) mark = 'chosen';
    tile.dataset.mark = mark;

    const what = unit
      ? `${nameOf(unit)}, ${world.get(unit, 'Health')!.hp} health`
      : tile.dataset.terrain;
    tile.ariaLabel = `${cellName(cell)}, ${what}${mark && `, ${mark}`}`;
  }
}
