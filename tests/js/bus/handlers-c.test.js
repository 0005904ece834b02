import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GenerativeSimulation, RegenerativeSimulation } from 'tickwire/sim';
import { assertError, assertFails } from '../support/assert-error.js';
import { collectErrors, hear } from '../support/collect.js';
import { hp } from '../support/skirmish.js';
import { describeBuilds, fixture } from '../support/suites.js';

await describeBuilds(fixture('rules.c'), (createWorld, { UnitQuestions }) => {
  test("C and JS handlers see each other's edits, and either may prevent", () => {
    const world = createWorld();
    const entityId = world.spawn({ Health: { hp: 20 } });
    const seen = [];
    world.handle('unit.damaged', {
      raised(event) {
        seen.push(event.data.amount);
        if (event.data.amount > 10) event.prevent();
        event.data.amount *= 2;
      },
    });
    const sent = [4, 1, 50].map((amount) => world.emit('unit.damaged', { entityId, amount }));
    assert.deepEqual([sent, seen, hp(world, entityId)], [[true, false, false], [3, 49], 14]);
  });

  test('C finds a cause that JS handled', () => {
    const world = createWorld();
    const entityId = world.spawn({ Health: { hp: 20 } });
    const healed = hear(world, 'unit.healed');
    const strike = () => world.emit('unit.damaged', { entityId, amount: 2 });
    world.handle('ability.use', { apply: strike });
    strike();
    world.emit('ability.use', { entityId, name: 'leech' });
    assert.deepEqual(healed, [{ entityId, by: 'leech', causeId: 1 }]);
  });

  test('in C, an invalid edit is taken back, and preventing late is an error', () => {
    const { errors, onError } = collectErrors();
    const world = createWorld({ onError });
    const heard = hear(world, 'spell.cast');
    world.emit('spell.cast', { name: 'wild', element: 'fire' });
    world.emit('spell.cast', { name: 'frost', element: 'ice' });
    assert.deepEqual(heard, [
      { name: 'wild', element: 'fire' },
      { name: 'renamed', element: 'ice' },
    ]);
    assertError(errors[0].error, 'INVALID_VALUE', 'element');
    assertError(errors[1].error, 'WRONG_PHASE');
  });

  test('a question passes through C and JS, nested ones too', () => {
    const world = createWorld();
    world.handle('unit.speed', { applied: ({ data }) => (data.speed += 1) });
    world.handle('unit.reach', { applied: ({ data }) => data.cells.shift() });
    assert.deepEqual(world.ask(UnitQuestions.REACH).cells, [{ x: 1 }, { x: 2 }]);
  });

  test('a C answer that spawns or writes a column makes ask throw, and changes nothing', () => {
    const world = createWorld();
    for (const hp of [1, 5]) world.spawn({ Health: { hp } });
    const before = world.snapshot();
    for (const byColumn of [false, true]) {
      assertFails(() => world.ask('unit.cheat', { byColumn }), 'READ_ONLY', 'unit.cheat');
      assert.deepEqual(world.snapshot(), before);
    }
  });

  test("C's column writes are undone by a preview or an error, and replayed from a log", () => {
    const sim = new GenerativeSimulation(createWorld());
    const units = [1, 5, 2].map((hp) => sim.world.spawn({ Health: { hp } }));
    const before = sim.world.snapshot();
    const view = new RegenerativeSimulation(createWorld(), before);

    sim.preview('world.drain', { fail: false });
    assertFails(() => sim.input('world.drain', { fail: true }), 'CALLBACK_FAILED', 'blocked');
    assert.deepEqual(sim.world.snapshot(), before);
    view.replay(sim.input('world.drain', { fail: false }).log);
    view.replay(sim.tick().log);
    const left = units.map((unit) => hp(view.world, unit));
    assert.deepEqual([left, view.world.hash()], [[undefined, 3, undefined], sim.world.hash()]);
  });

  test('a call that fails in a C handler fails the input', () => {
    const sim = new GenerativeSimulation(createWorld());
    const { world } = sim;
    world.handle('ability.use', {
      apply() {
        world.spawn();
        world.emit('unit.damaged', { entityId: 99, amount: 5 });
      },
    });
    const before = world.snapshot();
    assertFails(() => sim.input('ability.use', { entityId: 0, name: '' }), 'STALE_ENTITY');
    assert.deepEqual(world.snapshot(), before);
  });
});
