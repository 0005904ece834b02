// The measured work touches only the first 200 units, so every size computes the same result.
import { createWorld, defineSchema } from 'tickwire';
import { GenerativeSimulation } from 'tickwire/sim';
import { events } from '../hits/hits.js';
import { addRules, declarations, spawnUnits } from '../orders/game.js';
import { ORDERS, UNITS } from '../orders/orders.js';

/** An empty world, with a listener for each of its extra event types. */
export function createGrownWorld({ eventTypes, memory }) {
  const extras = Array.from({ length: eventTypes }, (_, i) => `extra.happened${i}`);
  const extraEvents = Object.fromEntries(extras.map((name) => [name, { amount: 'i32' }]));
  const schema = defineSchema({ ...declarations, events: { ...events, ...extraEvents } });
  const world = createWorld({ schema, memory });
  for (const name of extras) world.listen(name, () => {});
  return world;
}

/** A world with its units and rules, and the simulation that drives it. */
export function createGrownGame(size) {
  const world = createGrownWorld(size);
  spawnUnits(world, size.entities);
  addRules(world);
  return new GenerativeSimulation(world);
}

/** Plays the logs that come before the measured work, on a unit that it never touches. */
export function playHistory(game, { logs }, onLog) {
  const spare = UNITS + 1;
  for (let i = 0; i < logs; i++) {
    const { log } = game.input(ORDERS[i & 7], { entityId: spare, target: spare, x: i & 3, y: 0 });
    onLog?.(log);
  }
}

/** Follows one of `names` for each of many units. Returns what gives the count of events heard. */
export function followUnits(world, { entities, subscriptions }, names) {
  const { size } = world.query({ required: ['Health'] });
  if (size !== entities) throw new Error(`The world has ${size} of its ${entities} entities.`);
  let heard = 0;
  for (let i = 0; i < subscriptions; i++) world.onForEntity(names[i & 7], i + 1, () => heard++);
  return () => heard;
}
