// The order of rules is state: whatever puts the state back puts that order back too.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { GenerativeSimulation } from 'tickwire/sim';
import { createAuraWorld } from '../support/auras.js';
import { addSystem, play } from '../support/skirmish.js';
import { describeBuilds, fixture } from '../support/suites.js';

const LANGUAGES = { 'in C': [], 'in JS': ['doubling', 'weakening'], 'in C and JS': ['weakening'] };
const LATEST = { latest: true };
const ORDERS = [
  ['Doubling', 'Weakening'],
  ['Weakening', 'Doubling'],
];

// What a hit of 3 leads to, from 10 morale and 10 hp, by the aura that comes first.
const RESULTS = {
  Doubling: { dealt: 5, morale: 17, hp: 17 },
  Weakening: { dealt: 4, morale: 14, hp: 14 },
};

// A knight, entity 1, who gained Weakening and then Doubling. The format does not hold that order.
const FORMAT_1 = Buffer.from(
  'VFdTTgEAAACZAAAA82ytSEUAAAAAAAAAAAAAAAAAAAABMm26hBHuCBoBAAABAwABAgEBAAAAAAAAAAAAAAAA' +
    'AAAAAAAABgZIZWFsdGgNAQJocAADCERvdWJsaW5nDQAJV2Vha2VuaW5nDQAFVGFsbHkOAgVkZWFsdAADBm1v' +
    'cmFsZQADCFRyaXBsaW5nDQAHQmxlc3NlZA0A',
  'base64',
);

function hit(world, entityId) {
  world.setResource('Tally', { morale: 10 });
  world.set(entityId, 'Health', { hp: 10 });
  world.emit('unit.hit', { entityId, amount: 3 });
  return { ...world.resource('Tally'), ...world.get(entityId, 'Health') };
}

function generating(world, use) {
  const sim = new GenerativeSimulation(world);
  use(sim);
  sim.close();
}

// Each makes a change and takes it back, and returns the world in which the game goes on.
const UNDOINGS = {
  'a preview'(world, change) {
    generating(world, (sim) => play(sim, change, 'preview'));
    return world;
  },
  'a failed input'(world, change) {
    const fail = () => {
      change();
      throw new Error('A rule failed');
    };
    generating(world, (sim) => assert.throws(() => play(sim, fail), /A rule failed/));
    return world;
  },
  'a rewind'(world, change) {
    const saved = world.checkpoint();
    change();
    world.rewind(saved);
    return world;
  },
  'a restore'(world, change) {
    const saved = world.snapshot();
    change();
    world.restore(saved);
    return world;
  },
};

await describeBuilds(fixture('auras.c'), (createWorld) => {
  for (const [language, inJs] of Object.entries(LANGUAGES)) {
    const newWorld = () => createAuraWorld(createWorld, inJs);

    /** A knight who has gained both auras, in this order. */
    function knightWith(order) {
      const world = newWorld();
      const knight = world.spawn({ Health: {} });
      for (const aura of order) world.set(knight, aura, {});
      return { world, knight };
    }

    const undoings = {
      ...UNDOINGS,
      'a restore in a new world'(world) {
        const other = newWorld();
        other.restore(world.snapshot());
        return other;
      },
    };

    describe(`auras ${language}`, () => {
      test('act in the order in which they were gained', () => {
        for (const order of ORDERS) {
          const { world, knight } = knightWith(order);
          assert.deepEqual(hit(world, knight), RESULTS[order[0]]);
        }
      });

      for (const [undoing, undo] of Object.entries(undoings)) {
        test(`of two entities keep their order through ${undoing}`, () => {
          for (const order of ORDERS) {
            const world = newWorld();
            const [knight, second, first] = [{ Health: {} }, {}, {}].map((each) =>
              world.spawn(each),
            );
            world.set(first, order[0], {});
            world.set(second, order[1], {});
            const after = undo(world, () => world.despawn(first));
            assert.deepEqual(hit(after, knight), { ...RESULTS[order[0]], hp: 10 });
          }
        });

        test(`of one entity keep their order through ${undoing}`, () => {
          for (const order of ORDERS) {
            const changes = {
              despawned: (world, knight) => world.despawn(knight),
              lost: (world, knight) => world.remove(knight, order[0]),
              regained(world, knight) {
                world.remove(knight, order[0]);
                world.set(knight, order[0], {});
              },
            };
            for (const [name, change] of Object.entries(changes)) {
              const { world, knight } = knightWith(order);
              const before = world.snapshot();
              const after = undo(world, () => change(world, knight));
              const found = { name, snapshot: after.snapshot(), result: hit(after, knight) };
              assert.deepEqual(found, { name, snapshot: before, result: RESULTS[order[0]] });
              for (const aura of order) after.remove(knight, aura);
              assert.deepEqual(hit(after, knight), { dealt: 3, morale: 10, hp: 10 });
            }
          }
        });
      }

      for (const [undoing, undo] of Object.entries(UNDOINGS)) {
        test(`stay ahead of a handler that was added later through ${undoing}`, () => {
          const { world, knight } = knightWith(ORDERS[0]);
          world.handle('unit.hit', { raised: ({ data }) => (data.amount *= 10) });
          undo(world, () => world.despawn(knight));
          assert.equal(hit(world, knight).dealt, 50);
        });
      }

      test("take a snapshot's order in a world that has the same entities in the other", () => {
        const [a, b] = ORDERS.map((order) => knightWith(order));
        const [ofA, ofB] = [a.world.snapshot(), b.world.snapshot()];
        a.world.restore(ofB);
        b.world.restore(ofA);
        const results = [hit(a.world, a.knight), hit(b.world, b.knight)];
        assert.deepEqual(results, [RESULTS.Weakening, RESULTS.Doubling]);
      });

      test('take the order of their systems from a snapshot in format 1', () => {
        const world = newWorld();
        world.restore(FORMAT_1);
        assert.deepEqual(hit(world, 1), RESULTS.Doubling);
      });

      for (const call of ['input', 'preview']) {
        test(`are as before when an entity hook fails in ${call}()`, () => {
          for (const order of ORDERS) {
            const { world, knight } = knightWith(order);
            world.emit('aura.jam', { aura: order[0].toLowerCase() });
            const regain = () => {
              world.remove(knight, order[0]);
              world.set(knight, order[0], {});
            };
            generating(world, (sim) => assert.throws(() => play(sim, regain, call), /jammed/));
            assert.deepEqual(hit(world, knight), RESULTS[order[0]]);
            regain();
            assert.deepEqual(hit(world, knight), RESULTS[order[1]]);
          }
        });
      }
    });
  }

  describe('latest listeners', () => {
    // Each opens a gauge that prints its id and the score, and returns a function that closes it.
    const show = (id) => (data) => console.log(`${id}: ${data.score}`);
    const gauges = {
      observer: (world, id) => world.listen('score.changed', show(id), LATEST),
      system: (world, id) => world.getSystem('gauges').listen('score.changed', show(id), LATEST),
      C(world, id) {
        world.emit('gauge.open', { id });
        return () => world.emit('gauge.close', { id });
      },
    };

    /** Opens gauges 0 to 2, closes 0 and opens 3. They are of these kinds, in turn. */
    function openGauges(t, kinds) {
      const log = t.mock.method(console, 'log', () => {});
      const world = createAuraWorld(createWorld, []);
      addSystem(world, {}, { name: 'gauges' });
      const open = (id) => gauges[kinds[id % kinds.length]](world, id);
      const closers = [0, 1, 2].map(open);
      closers[0]();
      open(3);
      world.getEventBus().emitChanged('score.changed', { score: 7 });
      const printedBy = (act) => {
        log.mock.resetCalls();
        act();
        return log.mock.calls.map((call) => call.arguments[0]);
      };
      return { world, closers, printedBy };
    }
    const IN_ORDER = ['1: 7', '2: 7', '3: 7'];

    for (const kinds of [['observer'], ['system'], ['C'], ['observer', 'C', 'system']]) {
      test(`are refreshed in order of subscription by a restore: ${kinds.join(', ')}`, (t) => {
        const { world, printedBy } = openGauges(t, kinds);
        const other = createAuraWorld(createWorld, []);
        other.getEventBus().emitChanged('score.changed', { score: 7 });
        for (const snapshot of [world.snapshot(), other.snapshot()]) {
          const printed = printedBy(() => world.restore(snapshot));
          assert.deepEqual(printed, IN_ORDER);
        }
      });
    }

    for (const kinds of [['observer'], ['system'], ['observer', 'system']]) {
      test(`are refreshed in order of subscription by a rewind: ${kinds.join(', ')}`, (t) => {
        const { world, printedBy } = openGauges(t, kinds);
        const printed = printedBy(() => world.rewind(world.checkpoint()));
        assert.deepEqual(printed, IN_ORDER);
      });
    }

    test('in C are not called by a rewind, as what they keep has gone back itself', (t) => {
      const { world, printedBy } = openGauges(t, ['C', 'observer']);
      const printed = printedBy(() => world.rewind(world.checkpoint()));
      assert.deepEqual(printed, ['1: 7', '3: 7']);
    });

    for (const undoing of ['a preview', 'a failed input', 'a rewind']) {
      test(`of rules keep their place when ${undoing} takes back their ending`, (t) => {
        for (const kind of ['system', 'C']) {
          const { world, closers, printedBy } = openGauges(t, [kind]);
          UNDOINGS[undoing](world, closers[1]);
          const printed = printedBy(() => world.restore(world.snapshot()));
          assert.deepEqual(printed, IN_ORDER);
        }
      });
    }

    test('of several names and keys are refreshed in order of subscription', () => {
      const world = createAuraWorld(createWorld, []);
      const bus = world.getEventBus();
      const entityId = world.spawn();
      bus.emitChanged('score.changed', { score: 7 });
      bus.emitChanged('unit.hit', { entityId, amount: 1 }, { perEntity: true });
      const heard = [];
      const follow = (id) => bus.onForEntity('unit.hit', entityId, () => heard.push(id), LATEST);
      const endFirst = follow(0);
      follow(1);
      bus.on('score.changed', () => heard.push(2), LATEST);
      endFirst();
      follow(3);
      heard.length = 0;
      world.restore(world.snapshot());
      assert.deepEqual(heard.splice(0), [1, 2, 3]);
      world.rewind(world.checkpoint());
      assert.deepEqual(heard, [1, 2, 3]);
    });
  });
});
