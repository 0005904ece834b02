import assert from 'node:assert/strict';
import { test } from 'node:test';
import { RegenerativeSimulation } from 'tickwire/sim';
import { assertFails } from '../support/assert-error.js';
import { hear } from '../support/collect.js';
import { startDuel } from '../support/duel.js';
import { addSystem, hp, play, schema } from '../support/skirmish.js';
import { describeCores } from '../support/suites.js';

await describeCores((createWorld) => {
  test('listeners and readers hear a replay, with the state and causes of that moment', () => {
    const { server, view, world, entityId, attack } = startDuel(createWorld);
    const reader = world.reader('unit.damaged');
    const trace = [];
    world.onForEntity('entity.despawned', entityId, () => trace.push(hp(world, entityId)));
    world.listen('unit.damaged', ({ amount }) => {
      trace.push([
        amount,
        hp(world, entityId),
        world.currentEvent.causedBy('unit.attack').data.amount,
      ]);
    });
    for (const damage of [4, 7]) view.replay(attack(damage));
    assert.deepEqual(trace, [[4, 6, 5], -1, [7, undefined, 8]]);
    assert.deepEqual([[...reader.columns().amount], world.hash()], [[4, 7], server.hash()]);
  });

  test('updates and handlers do not run, but questions do', () => {
    const { sim, view, world, entityId, attack } = startDuel(createWorld);
    const trace = [];
    const rules = addSystem(world, { onUpdate: () => trace.push('update') });
    rules.handle('unit.damaged', { raised: () => trace.push('raised') });
    world.handle('unit.attack', { apply: () => trace.push('apply') });
    rules.handle('unit.speed', { apply: ({ data }) => (data.speed = hp(world, entityId)) });
    world.listen('unit.damaged', () => trace.push(world.ask('unit.speed').speed));
    view.replay(attack(3));
    view.replay(sim.tick().log);
    assert.deepEqual([trace, world.tickCount], [[7], 1]);
  });

  test("systems' listeners and hooks run, and what they write or emit is dropped", () => {
    const { server, sim, view, world, entityId } = startDuel(createWorld);
    const trace = [];
    const meddle = (label) => {
      trace.push(label);
      world.set(entityId, 'Health', { hp: 99 });
      world.set(world.spawn(), 'Frozen');
      world.despawn(entityId);
      world.query({ required: ['Health'] }).chunks(({ Health }) => Health.hp.fill(77));
      world.emit('score.changed', { score: world.random.int(1, 6) });
      world.getEventBus().post('turn.play', {});
    };
    const scores = hear(world, 'score.changed');
    addSystem(world, {
      onInitialize: (self) => self.listen('turn.play', () => meddle('heard')),
      onEntityAdded: (unit) => meddle(`added with ${hp(world, unit)}`),
      onEntityRemoved: (unit) => meddle(`removed with ${hp(world, unit)}`),
    });
    view.replay(play(sim, () => server.despawn(server.spawn({ Health: { hp: 4 } }))).log);
    assert.deepEqual(trace, ['added with 10', 'added with 4', 'removed with 4', 'heard']);
    assert.deepEqual(scores, []);
    assert.deepEqual(world.snapshot({ random: false }), server.snapshot({ random: false }));
  });

  test('an outside write or tick throws, and changes nothing', () => {
    const { world, entityId } = startDuel(createWorld);
    const before = world.snapshot();
    const writes = [
      () => world.set(entityId, 'Health', { hp: 1 }),
      () => world.remove(entityId, 'Health'),
      () => world.setResource('Score', { total: 1 }),
      () => world.spawn(),
      () => world.despawn(entityId),
      () => world.query({ required: ['Health'] }).chunks(({ Health }) => Health.hp.fill(1)),
      () => world.getEventBus().post('turn.play', {}),
      () => world.random.float(),
      () => world.tick(),
      () => world.advance(1),
    ];
    for (const write of writes) assertFails(write, 'READ_ONLY', 'regenerative');
    assert.deepEqual(world.snapshot(), before);
  });

  test('an outside emit reaches listeners only', () => {
    const { world } = startDuel(createWorld);
    const reader = world.reader('score.changed');
    addSystem(world).reader('score.changed');
    const [before, heard] = [world.snapshot(), hear(world, 'score.changed')];
    world.handle('score.changed', { raised: (event) => event.prevent() });
    assert.equal(world.emit('score.changed', { score: 1 }), true);
    assert.deepEqual([heard, reader.read()], [[{ score: 1 }], []]);
    assert.deepEqual(world.snapshot(), before);
  });

  test('an outside emitChanged still drops repeats, and the next log still follows', () => {
    const { server, view, world, attack } = startDuel(createWorld);
    const sent = [1, 1].map((score) => world.getEventBus().emitChanged('score.changed', { score }));
    view.replay(attack(1));
    assert.deepEqual([sent, world.hash()], [[true, false], server.hash()]);
  });

  test('latest payloads and posts are replayed, and a post is heard once', () => {
    const { server, sim, view, world } = startDuel(createWorld);
    const heard = hear(world, 'score.changed');
    const { log } = play(sim, () => {
      server.getEventBus().emitChanged('score.changed', { score: 1 });
      server.getEventBus().post('score.changed', { score: 2 }, { delay: 1 });
    });
    for (const each of [log, sim.tick().log]) view.replay(each);
    assert.deepEqual(world.snapshot({ random: false }), server.snapshot({ random: false }));
    view.replay(sim.tick().log);
    assert.deepEqual(heard, [{ score: 1 }, { score: 2 }]);
    assert.deepEqual(world.getEventBus().latest('score.changed'), { score: 1 });
  });

  test('a repeated, early or foreign log is refused, and the right one still follows', () => {
    const { server, view, world, attack } = startDuel(createWorld);
    const other = startDuel(createWorld);
    const [first, second, third] = [1, 2, 3].map(attack);
    const [, foreign] = [5, 2].map(other.attack);
    view.replay(first);
    const [before, heard] = [world.snapshot(), hear(world, '*')];
    assertFails(() => view.replay(first), 'REPEATED_LOG');
    assertFails(() => view.replay(third), 'MISSED_LOG');
    assertFails(() => view.replay(foreign), 'FOREIGN_LOG');
    assertFails(() => view.replay(before), 'WRONG_FORMAT', 'snapshot');
    assert.deepEqual([world.snapshot(), heard], [before, []]);
    for (const log of [second, third]) view.replay(log);
    assert.equal(world.hash(), server.hash());
    assertFails(() => view.replay(first), 'REPEATED_LOG');
  });

  test('a log that changes nothing can still be neither repeated nor missed', () => {
    const { sim, view } = startDuel(createWorld);
    const [first, second] = [sim.input('turn.play').log, sim.input('turn.play').log];
    assertFails(() => view.replay(second), 'MISSED_LOG');
    view.replay(first);
    assertFails(() => view.replay(first), 'REPEATED_LOG');
  });

  test('a client joins from a snapshot taken between inputs or in the middle of an event', () => {
    const { server, entityId, attack } = startDuel(createWorld);
    const states = [];
    const save = () => states.push(server.snapshot({ random: false }));
    server.handle('unit.damaged', { raised: save, confirmed: save, applied: save });
    server.handle('entity.despawned', { applied: save });
    save();
    server.set(entityId, 'Name', { text: 'Ada' });
    save();
    server.spawn({ Health: { hp: 1 } });
    const log = attack(10);

    const heard = states.map((state) => {
      const view = new RegenerativeSimulation(createWorld({ schema }), state);
      const events = hear(view.world, '*');
      view.replay(log);
      assert.equal(view.world.hash(), server.hash());
      return events.length;
    });
    assert.deepEqual(heard, [4, 4, 3, 3, 3, 2]);
  });

  test('a client that runs out of memory refuses the log, and changes nothing', () => {
    const { server, sim, view, world } = startDuel(createWorld, { memory: 4 << 20 });
    const text = 'x'.repeat(1000);
    const { log } = play(sim, () => {
      for (let i = 0; i < 1100; i++) server.spawn({ Name: { text } });
    });
    const before = world.snapshot();
    assertFails(() => view.replay(log), 'OUT_OF_MEMORY');
    assert.deepEqual(world.snapshot(), before);
  });
});
