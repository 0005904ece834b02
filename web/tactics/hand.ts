// The player's cards, face up, and a count of anyone else's.
import type { Entity } from 'tickwire';
import { capital, create, find } from './dom.js';
import type { Orders } from './orders.js';
import { SIDES } from './sides.js';
import type { Kind, Side, Tactics } from './world.js';

const EFFECTS: Record<Kind, string> = {
  mend: 'Allies heal 3',
  volley: 'Foes take 2',
  tribute: 'Their pick takes 5',
};

function faceUp(world: Tactics, entityId: Entity, kind: Kind, disabled: boolean) {
  const words = [create('b', '', capital(kind)), create('small', '', EFFECTS[kind])];
  const button = Object.assign(create('button', kind, ...words), { disabled });
  button.addEventListener('click', () => world.emit('card.play', { entityId }));
  return button;
}

function faceDown(side: Side, count: number) {
  const pile = create('span', `pile ${side}`, `${count}`);
  pile.role = 'img';
  pile.title = pile.ariaLabel = `Cards in ${capital(side)}’s hand: ${count}`;
  return pile;
}

export function drawHand(world: Tactics, { rights: { sides }, mayAct }: Orders): void {
  const { turn, played } = world.resource('Battle');
  // Two at one screen see the hand of the side in turn.
  const holder = sides.includes(turn) ? turn : sides[0];
  const hands = SIDES.flatMap((side) => {
    const cards = [...world.query({ required: ['Card'] })]
      .filter((card) => world.get(card, 'Card')!.side === side)
      .sort((a, b) => a - b);
    if (side !== holder) return faceDown(side, cards.length);
    return cards.flatMap((card) => {
      const face = world.get(card, 'Face'); // a new seat is announced before its view arrives
      return face ? faceUp(world, card, face.kind, played || !mayAct) : [];
    });
  });
  find('#hand').replaceChildren(...hands);
}
