// A small card game with hidden hands, and a card that makes the opponent discard.
import assert from 'node:assert/strict';
import { createWorld, defineSchema } from 'tickwire';
import { GenerativeSimulation, readLog, RegenerativeSimulation } from 'tickwire/sim';

export const schema = defineSchema({
  components: { Card: { owner: 'u8' }, Face: { $secret: true, name: 'string', cost: 'u8' } },
  resources: { Deck: { $secret: true, names: 'string[]' }, Table: { plays: 'u32', gold: 'i32' } },
  requests: {
    'card.play': { entityId: 'entity' },
    'card.discard': { entityId: 'entity' },
    'bid.place': { $secret: true, amount: 'i32' },
  },
  events: {
    'card.played': { name: 'string' },
    'card.discarded': { entityId: 'entity' },
    'card.upgraded': { $secret: true, entityId: 'entity', cost: 'u8' },
    'bid.placed': {},
  },
});

/** `effects` has what each card does, by its name. */
export function cardGame(effects = {}, options = {}) {
  const world = createWorld({ schema, onError: assert.ifError, ...options });
  const deal = (owner, name) => {
    const card = world.spawn({ Card: { owner }, Face: { name, cost: name.length } });
    world.reveal(card, owner);
    return card;
  };
  const ownCard = (event) =>
    world.get(event.data.entityId, 'Card')?.owner === event.sender || event.prevent('Not yours');
  world.handle('card.play', {
    raised: ownCard,
    apply(event) {
      const { name } = world.get(event.data.entityId, 'Face');
      world.setResource('Table', { plays: world.resource('Table').plays + 1 });
      world.emit('card.played', { name });
      effects[name]?.(world, event);
      world.despawn(event.data.entityId);
    },
  });
  world.handle('card.discard', {
    raised: ownCard,
    apply({ data }) {
      world.emit('card.discarded', data);
      world.despawn(data.entityId);
    },
  });
  world.handle('bid.place', { apply: () => world.emit('bid.placed') });
  const game = new GenerativeSimulation(world);
  const play = (player, entityId) => game.input('card.play', { entityId }, { player });
  const discard = (player, entityId) => game.input('card.discard', { entityId }, { player });
  return { world, game, deal, play, discard };
}

export const viewOf = (world, player) =>
  new RegenerativeSimulation(createWorld({ schema }), world.snapshot({ player }));

const flatten = (events) => events.flatMap((event) => [event, ...flatten(event.children)]);
export const eventsIn = (log) => flatten(readLog(log).events);
export const typesIn = (log) => eventsIn(log).map(({ type }) => type);
