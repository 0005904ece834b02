// An event and all that it caused, in words, as nested lists.
import type { Entity } from 'tickwire';
import { cellName } from './board.js';
import { capital, create } from './dom.js';
import { identityOf, isKnown } from './units.js';
import type { Logged, Side } from './world.js';

/** A page that arrives late has never seen the units of an earlier battle. */
const who = (unit: Entity) =>
  isKnown(unit) ? create('b', identityOf(unit).side, capital(identityOf(unit).role)) : 'A unit';
const whose = (side: Side) => create('b', side, capital(side));
const note = (text: string) => create('small', '', text);

function describe(event: Logged): (Node | string)[] {
  switch (event.type) {
    case 'unit.move':
      return [who(event.data.entityId), ` goes to ${cellName(event.data.to)}`];
    case 'unit.attack':
      return [who(event.data.entityId), ' attacks ', who(event.data.targetId)];
    case 'unit.cast':
      return [who(event.data.entityId), ' casts at ', who(event.data.targetId)];
    case 'ability.used':
      return [create('b', 'ability', 'Drain'), ' takes hold'];
    case 'unit.damaged': {
      const { entityId, amount, blocked } = event.data;
      const rolled = event.original.amount;
      if (event.prevented) return [who(entityId), ' dodges ', create('s', '', `${rolled}`)];
      const hit = [who(entityId), ' takes ', create('b', 'damage', `${amount}`)];
      const overkill = rolled - blocked - amount;
      const sum = [rolled, blocked && `${blocked} armour`, overkill && `${overkill} overkill`];
      return rolled === amount ? hit : [...hit, note(` (${sum.filter(Boolean).join(' − ')})`)];
    }
    case 'unit.healed':
      if (event.prevented) return [who(event.data.entityId), ' needs no healing'];
      return [who(event.data.entityId), ' heals ', create('b', 'heal', `${event.data.amount}`)];
    case 'unit.defeated':
      return [who(event.data.entityId), ' falls'];
    case 'card.play': {
      const { side, kind } = event.children.find((child) => child.type === 'card.shown')!.data;
      return [whose(side), ' plays ', create('b', 'ability', capital(kind))];
    }
    case 'unit.offer':
      return [who(event.data.entityId), ' pays the tribute'];
    case 'card.drawn':
      return [whose(event.data.side), ' draws a card'];
    case 'turn.end':
      return ['The turn ends'];
    case 'turn.started':
      return [whose(event.data.side), ` begins round ${event.data.round}`];
    case 'battle.won':
      return [whose(event.data.side), ' wins'];
    case 'battle.restart':
      return ['A new battle'];
    default:
      return [];
  }
}

/** An event with no words, such as `entity.despawned`, is left out. */
export function drawTree(event: Logged): HTMLElement[] {
  const words = describe(event);
  if (words.length === 0) return [];
  const effects = create('ul', '', ...event.children.flatMap(drawTree));
  const item = create('li', '', create('span', '', ...words), effects);
  item.dataset.event = event.type;
  return [item];
}
