// Pointer, touch and keys. Each cell is a button, so Enter and Space arrive as clicks.
import { cellOf, tileAt } from './board.js';
import { find } from './dom.js';
import type { Orders } from './orders.js';

const ARROWS: Partial<Record<string, [x: number, y: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function bindControls(orders: Orders): void {
  const tiles = find('#tiles');
  let onlyLooking = false;
  let hasActed = false;

  tiles.addEventListener('pointerover', ({ pointerType, target }) => {
    if (pointerType !== 'touch') orders.point(cellOf(target));
  });
  tiles.addEventListener('pointerleave', ({ pointerType }) => {
    if (pointerType !== 'touch') orders.point(undefined);
  });
  // A finger cannot hover, so its first tap on a target shows the preview, and its second attacks.
  tiles.addEventListener('pointerdown', ({ pointerType, target }) => {
    const before = orders.pointed;
    orders.point(cellOf(target));
    onlyLooking = pointerType === 'touch' && Boolean(orders.attack) && orders.pointed !== before;
  });
  tiles.addEventListener('click', ({ target, detail }) => {
    orders.point(cellOf(target));
    if (detail > 1 && hasActed) return; // a double click is one order
    hasActed = !onlyLooking || detail === 0;
    if (hasActed) orders.confirm();
  });

  // The board is one stop for Tab, and the arrows move within it.
  tiles.addEventListener('focusin', ({ target }) => {
    for (const tile of tiles.querySelectorAll('button')) tile.tabIndex = tile === target ? 0 : -1;
    orders.point(cellOf(target));
  });
  addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.code === 'Escape') orders.choose(undefined);
    if (event.code === 'KeyD' && !event.repeat) orders.toggleCasting();
    const step = ARROWS[event.code];
    if (!step || event.target === find('#log')) return;
    event.preventDefault();
    const from = cellOf(event.target);
    const next = from
      ? tileAt({ x: from.x + step[0], y: from.y + step[1] })
      : find('[tabindex="0"]', tiles);
    next?.focus();
  });
  find('#cast').addEventListener('click', () => orders.toggleCasting());
}
