// A tree for each request that has been granted and shown.
import { find } from './dom.js';
import { drawTree } from './tree.js';
import type { Tactics } from './world.js';

export function showCombatLog(world: Tactics): void {
  const list = find('#log > ol');
  world.listen('history.changed', ({ shown, canUndo }) => {
    find<HTMLButtonElement>('#undo').disabled = !canUndo;
    while (list.childElementCount > shown.length) list.lastElementChild!.remove();
    list.append(...shown.slice(list.childElementCount).flatMap(drawTree));
    find('#log').scrollTop = list.offsetHeight;
  });
}
