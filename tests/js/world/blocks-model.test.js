// A card game made of parents, timers, defaults and owned modifiers takes every kind of detour. It
// must match a straight run, and so must a client and a playback.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineSchema, System } from 'tickwire';
import { GenerativeSimulation, Playback, record, RegenerativeSimulation } from 'tickwire/sim';
import { assertFails } from '../support/assert-error.js';
import { chooser } from '../support/random-game.js';
import { testSeeds } from '../support/seeds.js';
import { describeBuilds, fixture } from '../support/suites.js';
import { validate } from '../support/validate.js';

const SEEDS = testSeeds(6);

const schema = defineSchema({
  requests: { 'card.play': { fails: 'bool' } },
  events: {
    'card.struck': { entityId: 'entity', amount: 'i32' },
    'card.expired': { entityId: 'entity' },
  },
  components: {
    Card: { worn: 'i32', timer: 'u32', suit: 'string', $defaults: { worn: 5, suit: 'cups' } },
    Charm: {},
  },
  resources: { Table: { seats: 'u8', $defaults: { seats: 4 } } },
});

// Another version of the game. It lacks `suit` and `Table`, which come back from their defaults.
const otherSchema = defineSchema({
  events: {
    'card.struck': { entityId: 'entity', amount: 'i32' },
    'tile.lapsed': { tile: 'entity' },
  },
  components: {
    Tile: { wear: 'f64', timer: 'u32', shine: 'u8', $defaults: { shine: 7 } },
    Charm: {},
  },
});
const toOther = {
  Card: 'Tile',
  Tile: ({ worn, timer }) => ({ wear: worn / 2, timer }),
  Table: null,
  'card.expired': 'tile.lapsed',
  'tile.lapsed': ({ entityId }) => ({ tile: entityId }),
};
const fromOther = {
  Tile: 'Card',
  Card: ({ wear, timer, shine }) => ({ worn: wear * 2 + shine - 7, timer }),
  'tile.lapsed': 'card.expired',
  'card.expired': ({ tile }) => ({ entityId: tile }),
};
// The resource is loaded after the cards, so there is something to undo.
const misfit = { Card: () => ({ worn: -1 }), Table: () => ({ seats: 'many' }) };

class Charms extends System {
  onEntityAdded(owner) {
    const raised = ({ data }) => void (data.amount = (data.amount * 3 + owner) % 1000);
    this.handle(
      'card.struck',
      { raised },
      { owner, order: (owner % 3) - 1, key: owner % 2 ? owner : undefined },
    );
  }
}

const systems = () => [new Charms({ name: 'charms', query: { required: ['Charm'] } })];

function createGame(createWorld, seed) {
  const world = createWorld({ schema, seed, systems: systems(), onError: assert.fail });
  const bus = world.getEventBus();
  const cards = world.query({ required: ['Card'] });
  const any = (items) => items[world.random.int(0, items.length - 1)];
  const isAbove = (a, b) => b !== 0 && (a === b || isAbove(a, world.parent(b)));
  const draw = () => world.spawn({ Card: {}, Charm: {} });
  const moves = [
    draw,
    (card) => world.setParent(draw(), card),
    (card, other) => world.setParent(card, isAbove(card, other) ? 0 : other),
    (card) => world.despawn(card),
    (card) => world.remove(card, 'Charm') || world.set(card, 'Charm'),
    (entityId) =>
      world.set(entityId, 'Card', { timer: bus.post('card.expired', { entityId }, { delay: 2 }) }),
    (card) => bus.cancel(world.get(card, 'Card').timer),
    (entityId) => world.emit('card.struck', { entityId, amount: 1 }),
  ];
  world.handle('card.play', {
    apply({ data }) {
      for (let i = 0; i < 4; i++) {
        const all = cards.size > 0 ? [...cards] : [draw()];
        any(moves)(any(all), any(all));
      }
      if (data.fails) throw new Error('A misplay');
    },
  });
  world.handle('card.struck', {
    apply: ({ data }) => world.set(data.entityId, 'Card', { worn: data.amount }),
  });
  world.handle('card.expired', { apply: ({ data }) => world.despawn(data.entityId) });
  return world;
}

const familyOf = (world) => [...world.query()].map((each) => [each, world.children(each)]);

await describeBuilds(fixture('auras.c'), (createWorld) => {
  for (const seed of SEEDS) {
    test(`the building blocks survive every detour, with seed ${seed}`, () => {
      const draw = chooser(seed);
      const pick = (items) => items[draw(items.length)];
      const [straight, client] = [createGame(createWorld, seed), createGame(createWorld, seed)];
      const other = createWorld({ schema: otherSchema, systems: systems() });
      const recorder = record(straight, { compact: seed % 2 === 0 });
      let world = createGame(createWorld, seed);
      let sim = new GenerativeSimulation(world);
      const view = new RegenerativeSimulation(client, world.snapshot());
      const wander = () => [sim.input('card.play', { fails: false }), sim.tick()];
      const detours = [
        () => sim.preview('card.play', { fails: false }),
        () => assert.throws(() => sim.input('card.play', { fails: true }), /misplay/),
        (saved = world.checkpoint()) => [wander(), world.rewind(saved)],
        (saved = world.snapshot()) => [wander(), world.restore(saved)],
        () => {
          other.restore(world.snapshot(), { migrate: toOther });
          validate(other);
          wander();
          world.restore(other.snapshot(), { migrate: fromOther });
        },
        () =>
          assertFails(
            () => world.restore(world.snapshot(), { migrate: misfit }),
            'CALLBACK_FAILED',
            'Table',
          ),
        (saved = world.snapshot()) =>
          (sim = new GenerativeSimulation((world = createGame(createWorld, 0)), saved)),
      ];
      for (let step = 0; step < 80; step++) {
        pick(detours)();
        if (pick([true, false, false])) {
          straight.tick();
          view.replay(sim.tick().log);
        } else {
          straight.emit('card.play', { fails: false });
          view.replay(sim.input('card.play', { fails: false }).log);
        }
        for (const each of [world, client]) {
          validate(each);
          assert.deepEqual([each.hash(), familyOf(each)], [straight.hash(), familyOf(straight)]);
          assert.equal(each.resource('Table').seats, 4);
          for (const card of each.query())
            assert.equal(each.getField(card, 'Card', 'suit'), 'cups');
        }
      }
      assert.equal(new Playback(createGame(createWorld, 0), recorder.finish()).verify(), undefined);
    });
  }
});
