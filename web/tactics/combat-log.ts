// A tree for each request that has been granted and shown.
import { readLog } from 'tickwire/sim';
import type { Schema } from './tactics.c';
import { find } from './dom.js';
import { drawTree } from './tree.js';
import type { Logged, Tactics } from './world.js';

/** A log's request. An answer is followed by the rest of the card that asked, shown as its effects. */
export function entryOf(log: Uint8Array): Logged {
  const [request, resumed] = readLog<Schema>(log).events;
  return resumed ? { ...request, children: resumed.children } : request;
}

export function showCombatLog(world: Tactics): void {
  const list = find('#log > ol');
  let drawn: Logged[] = [];
  world.listen('history.changed', ({ shown, canUndo }) => {
    find<HTMLButtonElement>('#undo').disabled = !canUndo;
    const kept = drawn.filter((entry, i) => entry === shown[i]).length;
    while (list.childElementCount > kept) list.lastElementChild!.remove();
    list.append(...shown.slice(kept).flatMap(drawTree));
    drawn = [...shown];
    find('#log').scrollTop = list.offsetHeight;
  });
}
