// A figure and a health bar for each unit.
import type { Entity } from 'tickwire';
import { capital, create, find, setNumbers, sprite } from './dom.js';
import type { Cell, Side, Tactics } from './world.js';

/** The combat log speaks of units that are gone, so these outlive them. */
const identities = new Map<Entity, { side: Side; role: string }>();

export const unitsOf = (world: Tactics) => [...world.query({ required: ['Unit'] })];
export const figureOf = (unit: Entity) => find(`[data-unit="${unit}"]`);
export const isKnown = (unit: Entity) => identities.has(unit);
export const identityOf = (unit: Entity) => identities.get(unit)!;
export const nameOf = (unit: Entity) =>
  `${capital(identityOf(unit).side)} ${identityOf(unit).role}`;

export function unitAt(world: Tactics, { x, y }: Cell): Entity | undefined {
  return unitsOf(world).find((unit) => {
    const at = world.get(unit, 'Position')!;
    return at.x === x && at.y === y;
  });
}

function addFigure(unit: Entity): HTMLElement {
  const { side, role } = identityOf(unit);
  const bar = create('div', 'bar', create('i', 'fill'), create('i', 'loss'), create('b', 'hp'));
  const figure = create('div', `unit ${side}`, create('div', 'body', sprite(role)), bar);
  figure.dataset.unit = `${unit}`;
  return find('#units').appendChild(figure);
}

export function drawUnits(world: Tactics): void {
  for (const figure of document.querySelectorAll<HTMLElement>('.unit')) {
    if (!world.isAlive(Number(figure.dataset.unit))) figure.remove();
  }
  for (const entity of world.query({ required: ['Grave'] })) {
    const { unit, ...identity } = world.get(entity, 'Grave')!;
    identities.set(unit, identity);
  }
  const { turn, winner } = world.resource('Battle');
  for (const unit of unitsOf(world)) {
    const { side, role, attacked } = world.get(unit, 'Unit')!;
    const { hp, max } = world.get(unit, 'Health')!;
    identities.set(unit, { side, role });
    const figure = figureOf(unit) ?? addFigure(unit);
    setNumbers(figure, { ...world.get(unit, 'Position')!, hp, max });
    find('.hp', figure).textContent = `${hp}`;
    figure.classList.toggle('ready', side === turn && (!attacked || Boolean(winner)));
    figure.classList.toggle('spent', attacked && !winner);
  }
}
