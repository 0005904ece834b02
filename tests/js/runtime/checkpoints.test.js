// What a checkpoint covers of the world's state.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertFails } from '../support/assert-error.js';
import { hear } from '../support/collect.js';
import { addSystem, hp, schema } from '../support/skirmish.js';
import { describeCores } from '../support/suites.js';
import { playRound, spawnUnits, stateOf } from '../support/units.js';

await describeCores((createWorld) => {
  test('a rewind brings back the state, and the same future follows', () => {
    const world = createWorld({ schema, seed: 7 });
    const future = () => [3, 4, 5].map((n) => (playRound(world, n), stateOf(world)));
    playRound(world, 1);
    playRound(world, 2);
    const [saved, before] = [world.checkpoint(), stateOf(world)];
    const first = future();
    world.rewind(saved);
    assert.deepEqual([stateOf(world), world.tickCount], [before, 2]);
    assert.deepEqual(future(), first);
  });

  test('taking a checkpoint changes nothing, and is not heard', () => {
    const world = createWorld({ schema });
    playRound(world, 1);
    const [before, heard] = [stateOf(world), hear(world, '*')];
    world.checkpoint(world.checkpoint());
    assert.deepEqual([stateOf(world), heard], [before, []]);
  });

  test('one checkpoint serves any number of rewinds', () => {
    const world = createWorld({ schema });
    playRound(world, 1);
    const [saved, before] = [world.checkpoint(), stateOf(world)];
    for (let n = 0; n < 50; n++) {
      for (let round = 0; round < n % 4; round++) playRound(world, n);
      world.rewind(saved);
      assert.deepEqual(stateOf(world), before);
    }
  });

  test('a rewind goes forwards, back and across to another future', () => {
    const world = createWorld({ schema });
    const points = [];
    const playAndSave = (n) => {
      playRound(world, n);
      points.push({ saved: world.checkpoint(), state: stateOf(world) });
    };
    [1, 2, 3].forEach(playAndSave);
    world.rewind(points[0].saved);
    [400, 5].forEach(playAndSave);
    for (const from of points) {
      for (const to of points) {
        world.rewind(from.saved);
        world.rewind(to.saved);
        assert.deepEqual(stateOf(world), to.state);
      }
    }
  });

  test('a rewind undoes a restore', () => {
    const [world, other] = [createWorld({ schema }), createWorld({ schema })];
    playRound(world, 1);
    playRound(other, 2);
    const [saved, before] = [world.checkpoint(), stateOf(world)];
    world.restore(other.snapshot());
    world.rewind(saved);
    assert.deepEqual(stateOf(world), before);
  });

  test('a reused checkpoint holds the new state, be it larger or smaller', () => {
    const world = createWorld({ schema });
    const [empty, emptyState] = [world.checkpoint(), stateOf(world)];
    let saved = world.checkpoint();
    for (const n of [1, 20_000, 2]) {
      world.rewind(empty);
      assert.deepEqual(stateOf(world), emptyState);
      playRound(world, n);
      saved = world.checkpoint(saved);
      const before = stateOf(world);
      playRound(world, 3);
      world.rewind(saved);
      assert.deepEqual(stateOf(world), before);
    }
  });

  test('posts come back with their order and delay, and later ones are dropped', () => {
    const world = createWorld({ schema });
    const bus = world.getEventBus();
    const heard = [];
    world.listen('score.changed', ({ score }) => heard.push(`${score} in ${world.tickCount}`));
    [1, 0, 1].forEach((delay, score) => bus.post('score.changed', { score }, { delay }));
    const saved = world.checkpoint();
    world.tick();
    bus.post('score.changed', { score: 99 });
    world.rewind(saved);
    for (let i = 0; i < 3; i++) world.tick();
    assert.deepEqual(heard, ['1 in 1', '1 in 1', '0 in 2', '2 in 2']);
  });

  test('so do undeclared posts, each with the very value that was posted', () => {
    const world = createWorld({ schema });
    const bus = world.getEventBus();
    const heard = hear(world, 'dialog.opened');
    const [early, late, other] = [{ n: 1 }, { n: 2 }, { n: 3 }];
    const deliveredAfter = (saved) => {
      world.rewind(saved);
      heard.length = 0;
      world.tick();
      return heard.map((value) => [early, late, other].indexOf(value));
    };
    bus.post('dialog.opened', early);
    const first = world.checkpoint();
    world.tick();
    bus.post('dialog.opened', late);
    const second = world.checkpoint();
    world.rewind(first);
    bus.post('dialog.opened', other);
    const third = world.checkpoint();
    assert.deepEqual([first, second, third, first].map(deliveredAfter), [[0], [1], [0, 2], [0]]);
  });

  test('emitChanged compares with what it had last sent at the checkpoint', () => {
    const world = createWorld({ schema });
    const bus = world.getEventBus();
    for (const name of ['score.changed', 'dialog.opened']) {
      const unsent = world.checkpoint();
      bus.emitChanged(name, { score: 1 });
      const saved = world.checkpoint();
      bus.emitChanged(name, { score: 2 });
      assert.deepEqual(bus.latest(name), { score: 2 });
      world.rewind(saved);
      assert.deepEqual(bus.latest(name), { score: 1 });
      const sent = [1, 2].map((score) => bus.emitChanged(name, { score }));
      assert.deepEqual(sent, [false, true]);
      world.rewind(unsent);
      assert.equal(bus.latest(name), undefined);
    }
  });

  test('paused and timeScale do not rewind', () => {
    const world = createWorld({ schema });
    const running = world.checkpoint();
    Object.assign(world, { paused: true, timeScale: 3 });
    const paused = world.checkpoint();
    world.rewind(running);
    assert.deepEqual([world.paused, world.timeScale], [true, 3]);
    Object.assign(world, { paused: false, timeScale: 0.5 });
    world.rewind(paused);
    assert.deepEqual([world.paused, world.timeScale], [false, 0.5]);
  });

  test('types that were first used after the checkpoint still work', () => {
    const world = createWorld({ schema });
    const useTypes = () => {
      const name = { text: 'Åsa', tags: ['a'] };
      const entityId = world.spawn({ Name: name, Frozen: {} });
      world.setResource('Score', { total: 4 });
      const heard = hear(world, 'unit.affected');
      world.emit('unit.burned', { entityId, amount: 2 });
      assert.deepEqual(heard, [{ entityId, amount: 2 }]);
      assert.deepEqual([world.get(entityId, 'Name'), world.resource('Score').total], [name, 4]);
      assert.deepEqual(world.ask('unit.speed', { entityId }), { entityId, speed: 0 });
    };
    const saved = world.checkpoint();
    useTypes();
    world.rewind(saved);
    spawnUnits(world, 1, 2, 3);
    useTypes();
  });

  test('a writer that was made after the checkpoint still sends', () => {
    const world = createWorld({ schema });
    const saved = world.checkpoint();
    const writer = world.writer('score.changed');
    writer.sendColumns({ score: new Int32Array(10_000) });
    world.rewind(saved);
    const units = spawnUnits(world, 1, 2, 3);
    const heard = hear(world, 'score.changed');
    writer.send({ score: 1 });
    writer.sendColumns({ score: Int32Array.of(2, 3) });
    assert.deepEqual(heard, [{ score: 1 }, { score: 2 }, { score: 3 }]);
    assert.deepEqual(
      units.map((unit) => hp(world, unit)),
      [1, 2, 3],
    );
  });

  test('undeclared names from either side of a rewind are not confused', () => {
    const world = createWorld({ schema });
    const heard = [];
    const listenTo = (name) => world.listen(name, (value) => heard.push(`${name}: ${value}`));
    const rules = addSystem(world);
    const saved = world.checkpoint();
    listenTo('door.opened');
    rules.listen('bell.rung', () => heard.push('the rule'));
    world.emit('door.opened', 1);
    world.rewind(saved);
    listenTo('lamp.lit');
    listenTo('fire.lit');
    for (const name of ['lamp.lit', 'fire.lit', 'door.opened', 'bell.rung']) world.emit(name, 2);
    assert.deepEqual(heard, ['door.opened: 1', 'lamp.lit: 2', 'fire.lit: 2', 'door.opened: 2']);
  });

  test('a large payload, first sent after the checkpoint, overwrites nothing afterwards', () => {
    const world = createWorld({ schema });
    const heard = hear(world, 'ability.used');
    const large = { name: 'é'.repeat(300_000), tags: Array(5000).fill('tag') };
    const saved = world.checkpoint();
    world.emit('ability.used', large);
    world.rewind(saved);
    for (let i = 0; i < 200; i++) world.spawn({ Name: { text: `${i}`.padEnd(5000) } });
    const before = stateOf(world);
    world.emit('ability.used', large);
    assert.deepEqual([heard, stateOf(world)], [[large, large], before]);
  });

  test('a rewind gives back the memory of the future that it abandons', () => {
    const world = createWorld({ schema, memory: 4 << 20 });
    const saved = world.checkpoint();
    const fill = () => {
      for (let i = 0; i < 1000; i++) world.spawn({ Name: { text: 'x'.repeat(5000) } });
    };
    const named = world.query({ required: ['Name'] });
    for (let round = 0; round < 3; round++) {
      assertFails(fill, 'OUT_OF_MEMORY');
      assert.ok(named.size > 300, `Only ${named.size} entities fitted`);
      world.rewind(saved);
      assert.equal(named.size, 0);
    }
  });
});
