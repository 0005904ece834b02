// What an attack would do, beside its target. The host works that out; with no answer, none is shown.
import { create, find, setNumbers } from './dom.js';
import { drawTree } from './tree.js';
import { figureOf, unitsOf } from './units.js';
import type { Attack, Logged, Tactics } from './world.js';

/** Returns a function that asks for the preview of an attack, or with none puts it away. */
export function showPreviews(world: Tactics): (attack: Attack | undefined) => void {
  const box = find('#preview');

  function markLosses(event: Logged) {
    if (event.type === 'unit.damaged' && !event.prevented) {
      setNumbers(figureOf(event.data.entityId), { loss: event.data.amount });
    }
    event.children.forEach(markLosses);
  }

  world.listen('preview.ready', (event) => {
    const outcome = event.prevented ? event.reason! : create('ol', 'tree', ...drawTree(event));
    box.replaceChildren(create('h2', '', event.prevented ? 'Not possible' : 'Preview'), outcome);
    box.hidden = false;
    markLosses(event);
  });

  return (attack) => {
    box.hidden = true;
    for (const unit of unitsOf(world)) setNumbers(figureOf(unit), { loss: 0 });
    if (!attack) return;
    const at = world.get(attack[1].targetId, 'Position')!;
    setNumbers(box, { ...at });
    // It goes where there is more room, or in the middle row away from the attacker.
    const room = world.resource('Map').height - 1 - 2 * at.y;
    const attacker = world.get(attack[1].entityId, 'Position')!;
    box.classList.toggle('below', (room || at.y - attacker.y) >= 0);
    world.emit('preview.wanted', attack);
  };
}
