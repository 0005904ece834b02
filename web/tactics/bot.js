// A player that tries each thing it could do next, and does what leaves it best off. It is
// JavaScript so that Node can run it as it is: the page and the server share it.
/** @import { Entity, World } from 'tickwire' */
/** @import { GenerativeSimulation } from 'tickwire/sim' */
/** @import { Schema } from './tactics.c' */
/** @import { Input, Side } from './world.js' */
/** @typedef {Pick<GenerativeSimulation<Schema>, 'world' | 'waiting' | 'input' | 'explore'>} Game */

import { SIDES } from './sides.js';

/** How many rolls of the dice each plan is judged on. */
const ROLLS = 4;

/** @type {(world: World<Schema>, side: Side, type: 'Unit' | 'Card') => Entity[]} */
const ownedBy = (world, side, type) =>
  [...world.query({ required: [type] })].filter((each) => world.get(each, type)?.side === side);

/**
 * Health and lives count most, and then how near each unit is to having a target.
 * @type {(world: World<Schema>, player: number) => number}
 */
function score(world, player) {
  const [ours, theirs] = [player, 1 - player].map((each) => ownedBy(world, SIDES[each], 'Unit'));
  const worth = (/** @type {Entity} */ unit) => 5 + (world.get(unit, 'Health')?.hp ?? 0);
  const at = (/** @type {Entity} */ unit) => world.get(unit, 'Position') ?? { x: 0, y: 0 };
  let total = 0;
  for (const enemy of theirs) total -= worth(enemy);
  for (const unit of ours) {
    const from = at(unit);
    const distances = theirs.map(at).map(({ x, y }) => Math.hypot(x - from.x, y - from.y));
    total += worth(unit) - (theirs.length > 0 ? Math.min(...distances) / 20 : 0);
  }
  return total;
}

/** @type {(world: World<Schema>, entityId: Entity) => Input[]} */
const attacksBy = (world, entityId) =>
  world.ask('unit.targets', { entityId }).targetIds.flatMap((targetId) => [
    ['unit.attack', { entityId, targetId }],
    ['unit.cast', { entityId, targetId }],
  ]);

/**
 * Each card, attack and move, and each move with an attack after it. Some may be illegal.
 * @type {(game: Game, player: number) => Generator<Input[]>}
 */
function* plansFor(game, player) {
  const { world } = game;
  for (const entityId of ownedBy(world, SIDES[player], 'Card')) yield [['card.play', { entityId }]];
  for (const entityId of ownedBy(world, SIDES[player], 'Unit')) {
    for (const attack of attacksBy(world, entityId)) yield [attack];
    for (const to of world.ask('unit.reach', { entityId }).cells) {
      /** @type {Input} */
      const move = ['unit.move', { entityId, to }];
      yield [move];
      const attacks = game.explore(() => {
        game.input(move[0], move[1], { player });
        return attacksBy(world, entityId);
      });
      for (const attack of attacks) yield [move, attack];
    }
  }
}

/**
 * The mean score after a plan, if the opponent answers any choice as well as it can.
 * @type {(game: Game, player: number, plan: Input[]) => number}
 */
function judge(game, player, plan) {
  const rolls = plan.some(([, payload]) => payload && 'targetId' in payload) ? ROLLS : 1;
  let total = 0;
  for (let roll = 0; roll < rolls; roll++) {
    total += game.explore(() => {
      for (let skipped = 0; skipped < 2 * roll; skipped++) game.world.random.float();
      for (const [name, payload] of plan) {
        if (game.input(name, payload, { player }).prevented) return -Infinity;
      }
      const chooser = game.waiting?.player;
      if (chooser !== undefined)
        game.input('unit.offer', offer(game, chooser), { player: chooser });
      return score(game.world, player);
    });
  }
  return total / rolls;
}

/**
 * The first of the best.
 * @type {(game: Game, player: number, plans: Input[][]) => number}
 */
function indexOfBest(game, player, plans) {
  const scores = plans.map((plan) => judge(game, player, plan));
  return scores.indexOf(Math.max(...scores));
}

/**
 * A world that waits cannot be explored as a player. Nothing is given away here, as a tribute rolls
 * no dice and touches no secret.
 * @type {(game: Game, player: number) => { entityId: Entity }}
 */
function offer(game, player) {
  const offers = ownedBy(game.world, SIDES[player], 'Unit').map((entityId) => ({ entityId }));
  /** @type {Input[][]} */
  const plans = offers.map((payload) => [['unit.offer', payload]]);
  return offers[indexOfBest(game, player, plans)];
}

/**
 * The bot's next input, or nothing if it is not for this player to act.
 * @type {(game: Game, player: number) => Input | undefined}
 */
export function chooseInput(game, player) {
  const { turn, winner } = game.world.resource('Battle');
  if (winner || player !== (game.waiting?.player ?? SIDES.indexOf(turn))) return undefined;
  if (game.waiting) return ['unit.offer', offer(game, player)];

  // As a player, it sees neither the other hand, nor the deck, nor how the dice will really fall.
  return game.explore(
    () => {
      const plans = [[], ...plansFor(game, player)];
      return plans[indexOfBest(game, player, plans)][0] ?? ['turn.end', undefined];
    },
    { player },
  );
}
