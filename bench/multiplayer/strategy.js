/** A legal request for the side in turn: attack if it can, else close in, else end the turn. */
export function chooseRequest(world, units) {
  const { turn, winner } = world.resource('Battle');
  if (winner) return ['battle.restart'];
  const isOurs = (unit) => world.get(unit, 'Unit').side === turn;
  const enemy = [...units].find((unit) => !isOurs(unit));
  const prey = world.get(enemy, 'Position');
  const far = ({ x, y }) => Math.hypot(x - prey.x, y - prey.y);

  for (const entityId of [...units].filter(isOurs)) {
    const [targetId] = world.ask('unit.targets', { entityId }).targetIds;
    if (targetId) return ['unit.attack', { entityId, targetId }];
    const [to] = world.ask('unit.reach', { entityId }).cells.toSorted((a, b) => far(a) - far(b));
    if (to) return ['unit.move', { entityId, to }];
  }
  return ['turn.end'];
}
