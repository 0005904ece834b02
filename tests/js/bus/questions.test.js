import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ConstSimulation } from 'tickwire/sim';
import { assertFails } from '../support/assert-error.js';
import { collectErrors, hear } from '../support/collect.js';
import { addSystem, hp, schema } from '../support/skirmish.js';
import { describeCores } from '../support/suites.js';

const offences = {
  'a write': (world, unit) => world.set(unit, 'Health', { hp: 1 }),
  'a field write': (world, unit) => world.setField(unit, 'Health', 'hp', 1),
  'a new component': (world, unit) => world.set(unit, 'Frozen'),
  'a removal': (world, unit) => world.remove(unit, 'Health'),
  'a resource write': (world) => world.setResource('Score', { total: 1 }),
  'a column write': (world) =>
    world.query({ required: ['Health'] }).chunks(({ Health }) => Health.hp.fill(1)),
  'a spawn': (world) => world.spawn(),
  'a despawn': (world, unit) => world.despawn(unit),
  'an emit': (world) => world.emit('turn.play'),
  'an undeclared emit': (world) => world.emit('ui.toast', 1),
  'an emitChanged': (world) => world.getEventBus().emitChanged('score.changed', { score: 1 }),
  'a post': (world) => world.getEventBus().post('turn.play', {}),
  'a batch': (world) => world.writer('score.changed').sendColumns({ score: [1] }),
  'a random integer': (world) => world.random.int(1, 6),
  'a random float': (world) => world.random.float(),
  'a restore': (world) => world.restore(world.snapshot()),
  "a read of a system's reader": (world, unit, reader) => reader.read(),
  'clearing events': (world) => world.clearEvents('score.changed'),
};

await describeCores((createWorld) => {
  test('every phase may edit a question, whose fields start empty', () => {
    const world = createWorld({ schema });
    assert.deepEqual(world.ask('unit.reach'), { entityId: 0, steps: 0, cells: [], note: '' });
    const note = ({ data, phase }) => (data.note += `${phase} `);
    world.handle('unit.reach', { raised: note, confirmed: note, apply: note, applied: note });
    world.handle('unit.reach', { applied: ({ data }) => data.cells.push({ x: data.steps }) });
    const payload = { steps: 2, cells: [{ x: 1 }] };

    assert.deepEqual(world.ask(schema.constants.UnitQuestions.REACH, payload), {
      entityId: 0,
      steps: 2,
      cells: [{ x: 1 }, { x: 2 }],
      note: 'raised confirmed apply applied ',
    });
    assert.deepEqual(payload, { steps: 2, cells: [{ x: 1 }] });
  });

  for (const [description, offend] of Object.entries(offences)) {
    test(`${description} in a question makes ask throw, and changes nothing`, () => {
      const world = createWorld({ schema });
      const unit = world.spawn({ Health: { hp: 9 } });
      const reader = addSystem(world).reader('score.changed');
      world.emit('score.changed', { score: 5 });
      const [before, heard] = [world.snapshot(), hear(world, '*')];
      world.handle('unit.speed', { apply: () => offend(world, unit, reader) });

      assertFails(() => world.ask('unit.speed'), 'READ_ONLY', 'unit.speed');
      assert.deepEqual([world.snapshot(), heard], [before, []]);
    });
  }

  test('an offence cannot be hidden by catching it, even in a nested question', () => {
    const world = createWorld({ schema });
    world.handle('unit.speed', { apply: () => assert.throws(() => world.spawn()) });
    world.handle('unit.reach', { apply: () => assert.throws(() => world.ask('unit.speed')) });
    assertFails(() => world.ask('unit.speed'), 'READ_ONLY');
    assertFails(() => world.ask('unit.reach'), 'READ_ONLY');
    assert.ok(world.isAlive(world.spawn()));
  });

  test('a question may read columns', () => {
    const world = createWorld({ schema });
    for (const hp of [1, 2]) world.spawn({ Health: { hp } });
    const query = world.query({ required: ['Health'] });
    world.handle('unit.speed', {
      apply: ({ data }) =>
        query.chunks(({ Health }) => Health.hp.forEach((n) => (data.speed += n))),
    });
    assert.equal(world.ask('unit.speed').speed, 3);
  });

  test('a question asked in a chunk loop sees its writes, and is not blamed for them', () => {
    const world = createWorld({ schema });
    const entityId = world.spawn({ Health: { hp: 1 } });
    const answers = [];
    world.handle('unit.speed', { apply: ({ data }) => (data.speed = hp(world, entityId)) });
    world.query({ required: ['Health'] }).chunks(({ Health }) => {
      Health.hp[0] = 7;
      answers.push(world.ask('unit.speed').speed);
      Health.hp[0] = 8;
    });
    assert.deepEqual([answers, hp(world, entityId)], [[7], 8]);
  });

  test('questions nest inside handlers, know their causes, and use up no id', () => {
    const world = createWorld({ schema });
    const trace = [];
    world.handle('unit.speed', {
      apply(event) {
        trace.push(event.id, event.parent.type, event.causedBy('turn.play').id);
        event.data.speed = 4;
      },
    });
    world.handle('unit.reach', {
      apply: ({ data }) => (data.steps = world.ask('unit.speed').speed),
    });
    world.handle('turn.play', {
      apply: () => world.emit('score.changed', { score: world.ask('unit.reach').steps }),
    });
    world.listen('*', ({ type, data }) => trace.push([world.currentEvent.id, type, data]));
    world.emit('turn.play');
    const heard = [
      [2, 'score.changed', { score: 4 }],
      [1, 'turn.play', {}],
    ];
    assert.deepEqual(trace, [0, 'unit.reach', 1, ...heard]);
  });

  test('a question cannot be emitted, heard, read or prevented, nor an event asked', () => {
    const { errors, onError } = collectErrors();
    const world = createWorld({ schema, onError });
    assertFails(() => world.emit('unit.speed', { entityId: 0, speed: 0 }), 'WRONG_KIND');
    assertFails(() => world.listen('unit.speed', () => {}), 'WRONG_KIND');
    assertFails(() => world.reader('unit.speed'), 'WRONG_KIND');
    assertFails(() => world.ask('turn.play'), 'WRONG_KIND');
    assertFails(() => world.ask('unit.speed', { sped: 1 }), 'INVALID_VALUE', 'sped');
    world.handle('unit.speed', { raised: (event) => event.prevent() });
    world.ask('unit.speed');
    assert.equal(errors[0].error.code, 'WRONG_PHASE');
  });

  test('a question that asks itself is cut off', () => {
    const world = createWorld({ schema, onError() {} });
    world.handle('unit.speed', { apply: () => world.ask('unit.speed') });
    assertFails(() => world.ask('unit.speed'), 'DEPTH_EXCEEDED', 'unit.speed -> unit.speed');
    assert.ok(world.isAlive(world.spawn()));
  });

  test('a ConstSimulation answers and reads its state, and has no call that writes', () => {
    const source = createWorld({ schema });
    const entityId = source.spawn({ Health: { hp: 6 } });
    source.tick();
    const state = source.snapshot();
    const world = createWorld({ schema });
    world.handle('unit.speed', { apply: ({ data }) => (data.speed = hp(world, data.entityId)) });
    const sim = new ConstSimulation(world, state);
    const query = sim.query({ required: ['Health'] });

    assert.equal(sim.ask('unit.speed', { entityId }).speed, 6);
    assert.deepEqual([sim.get(entityId, 'Health'), sim.tickCount], [{ hp: 6 }, 1]);
    assert.deepEqual([[...query], query.size, query.chunks], [[entityId], 1, undefined]);
    assert.deepEqual([sim.snapshot(), sim.hash()], [state, source.hash()]);
    for (const call of ['emit', 'set', 'spawn', 'tick', 'restore', 'random']) {
      assert.equal(sim[call], undefined);
    }
    world.despawn(entityId);
    assert.equal(sim.isAlive(entityId), false);
  });
});
