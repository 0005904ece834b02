// Whose turn it is, who is left, and who has won.
import { capital, create, find, sprite } from './dom.js';
import type { Orders } from './orders.js';
import { identityOf, unitsOf } from './units.js';
import type { Tactics } from './world.js';

export function drawHud(world: Tactics, { mayAct, chooser, rights }: Orders): void {
  const { turn, round, winner } = world.resource('Battle');
  find('main').dataset.turn = turn;
  find('#round').textContent = `Round ${round}`;
  find('#turn').textContent = winner ? `${capital(winner)} wins` : `${capital(turn)}’s turn`;
  find('#victory').hidden = !winner;
  find('#winner').textContent = winner ? `${capital(winner)} wins` : '';
  find<HTMLButtonElement>('#end').disabled = !mayAct;
  const mayRestart = rights.sides.length > 0 && !chooser && (rights.mayRestart || winner);
  find<HTMLButtonElement>('#restart').disabled = !mayRestart;
  find('#again').hidden = !mayRestart;

  const living = unitsOf(world).map(identityOf);
  for (const side of ['azure', 'ember']) {
    const faces = ['knight', 'ranger', 'mage'].map((role) => {
      const alive = living.some((unit) => unit.side === side && unit.role === role);
      return create('span', alive ? 'face' : 'face fallen', sprite(role));
    });
    find(`.roster.${side}`).replaceChildren(...faces);
  }
}
