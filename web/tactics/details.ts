// The details of the unit that is pointed at, or else chosen.
import { capital, create, find, sprite } from './dom.js';
import type { Orders } from './orders.js';
import { nameOf } from './units.js';
import type { Tactics } from './world.js';

const stat = (name: string, value: string) => create('span', 'stat', create('b', '', value), name);

/** A title, and a hint. */
function promptFor(
  world: Tactics,
  { chooser, mayAct, rights }: Orders,
): [string, ...(Node | string)[]] {
  const { turn, winner } = world.resource('Battle');
  if (winner) return ['The battle is over'];
  if (chooser && rights.sides.includes(chooser))
    return [`${capital(chooser)}, pay the tribute`, 'Choose one of your units to take 5 damage.'];
  if (chooser) return [`Waiting for ${capital(chooser)}`, 'They must choose a unit as tribute.'];
  if (!mayAct) return [`Waiting for ${capital(turn)}`, 'Point at a unit to see its details.'];
  const preview = create('span', 'local', 'Point at an enemy to see what would happen.');
  return [`${capital(turn)}, choose a unit`, 'Each may move and then attack. ', preview];
}

export function drawDetails(world: Tactics, orders: Orders): void {
  const cast = find<HTMLButtonElement>('#cast');
  cast.disabled = Boolean(orders.whyNoCast);
  cast.ariaPressed = `${orders.casting}`;

  const card = find('#card');
  const unit = orders.pointed ?? orders.unit;
  if (!unit || !world.isAlive(unit) || orders.chooser) {
    const [title, ...hint] = promptFor(world, orders);
    card.replaceChildren(create('div', '', create('h2', '', title), create('p', '', ...hint)));
    return;
  }

  const { side, role, speed } = world.get(unit, 'Unit')!;
  const { hp, max } = world.get(unit, 'Health')!;
  const { least, most, range } = world.get(unit, 'Weapon')!;
  const armour = world.get(unit, 'Armour');
  const dodge = world.get(unit, 'Dodge');
  const drain = world.get(unit, 'Drain');
  const trait = [
    armour && `Armour blocks ${armour.blocks} of each hit.`,
    dodge && `Dodges ${dodge.percent}% of hits.`,
    drain && `Drain steals ${drain.least}–${drain.most} health. ${drain.charges} left.`,
  ].join('');
  const stats = [
    stat('health', `${hp}/${max}`),
    stat('damage', `${least}–${most}`),
    stat('range', `${range}`),
    stat('move', `${speed}`),
  ];
  card.replaceChildren(
    create('span', `face ${side}`, sprite(role)),
    create(
      'div',
      '',
      create('h2', '', nameOf(unit)),
      create('p', '', trait),
      create('div', 'stats', ...stats),
    ),
  );
}
