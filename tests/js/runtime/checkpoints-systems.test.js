// What a rewind does to JS systems, and which of their hooks it calls.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hear } from '../support/collect.js';
import { notebook } from '../support/notebook.js';
import { addSystem, schema } from '../support/skirmish.js';
import { describeCores } from '../support/suites.js';
import { sorted, spawnUnits, stateOf } from '../support/units.js';

const score = (world, score = 1) => world.emit('score.changed', { score });
const scoresOf = (reader) => reader.read().map((event) => event.score);

/** Hooks that keep a listener in `members` for each entity, and fail unless they alternate. */
const memberHooks = (members, note) => ({
  onEntityAdded(entity, system) {
    assert.ok(!members.has(entity), `${entity} was added twice`);
    members.set(entity, system.listen('score.changed', note(entity)));
  },
  onEntityRemoved(entity) {
    members.get(entity)();
    members.delete(entity);
  },
});

await describeCores((createWorld) => {
  test('whether a system is enabled rewinds', () => {
    const world = createWorld({ schema });
    const { note, during } = notebook();
    const [a, b] = ['a', 'b'].map((name) => addSystem(world, { onUpdate: note(name) }, { name }));
    b.enabled = false;
    const saved = world.checkpoint();
    [a.enabled, b.enabled] = [false, true];
    world.rewind(saved);
    assert.deepEqual([a.enabled, b.enabled, during(() => world.tick())], [true, false, ['a']]);
  });

  test('a system added since is shut down and taken away, and may be added again', () => {
    const world = createWorld({ schema });
    const { note, during } = notebook();
    const saved = world.checkpoint();
    const system = addSystem(world, {
      onInitialize: (self) => self.listen('score.changed', note('heard')),
      onUpdate: note('update'),
      onShutdown: note('shutdown'),
    });
    const play = () => during(() => [score(world), world.tick()]);
    const atRewind = during(() => world.rewind(saved));
    assert.deepEqual([atRewind, play()], [['shutdown'], []]);
    assert.ok(!world.getSystem('rules'), 'The system is still there');
    world.addSystem(system);
    assert.deepEqual(play(), ['heard', 'update']);
  });

  test('a system removed since takes its old place from another of its name', () => {
    const world = createWorld({ schema });
    const { note, during } = notebook();
    const add = (name, text) => addSystem(world, { onUpdate: note(text) }, { name });
    const [first] = [add('a', 'first'), add('b', 'second')];
    const saved = world.checkpoint();
    world.removeSystem(first);
    const usurper = add('a', 'usurper');
    world.rewind(saved);
    assert.equal(world.removeSystem(usurper), false);
    assert.ok(world.getSystem('a') === first, 'The name is not that of the first system');
    assert.deepEqual(
      during(() => world.tick()),
      ['first', 'second'],
    );
  });

  for (const shutsDown of [true, false]) {
    const which = `a system with ${shutsDown ? 'an' : 'no'} onShutdown`;

    test(`${which} is ${shutsDown ? '' : 'not '}initialized on its return, and subscribed once`, () => {
      const world = createWorld({ schema });
      const { note, during } = notebook();
      let reader;
      const system = addSystem(world, {
        onInitialize(self) {
          note('initialize')();
          self.listen('score.changed', note('first'));
          self.listen('score.changed', note('second'));
          reader = self.reader('score.changed');
        },
        ...(shutsDown && { onShutdown: note('shutdown') }),
      });
      addSystem(world, {}, { name: 'later' }).listen('score.changed', note('third'));
      score(world, 7);
      const saved = world.checkpoint();
      world.removeSystem(system);
      const atRewind = during(() => world.rewind(saved));
      assert.deepEqual(atRewind, shutsDown ? ['initialize'] : []);
      const heard = during(() => score(world, 8));
      assert.deepEqual(heard, ['first', 'second', 'third']);
      assert.deepEqual(scoresOf(reader), [7, 8]);
      world.removeSystem(system);
      assert.equal(world.getEventBus().listenerCount('score.changed'), 1);
    });

    test(`${which} comes back with its Map of entities in step`, () => {
      const world = createWorld({ schema });
      const { note, during } = notebook();
      const members = new Map();
      const system = addSystem(world, {
        ...memberHooks(members, note),
        ...(shutsDown && { onShutdown: () => members.clear() }),
      });
      const units = spawnUnits(world, 1, 2, 3);
      const saved = world.checkpoint();
      spawnUnits(world, 4);
      world.despawn(units[0]);
      world.removeSystem(system);
      world.despawn(units[1]);
      world.rewind(saved);
      assert.deepEqual([sorted(members.keys()), sorted(system.entities)], [units, units]);
      assert.deepEqual(
        during(() => score(world)),
        units,
      );
    });
  }

  test('entity hooks are called for the difference, all removals first, then onRewind', () => {
    const world = createWorld({ schema });
    const calls = [];
    for (const name of ['a', 'b']) {
      const hooks = {
        onEntityAdded: (entity) => calls.push(['added', name, entity]),
        onEntityRemoved: (entity) => calls.push(['removed', name, entity]),
        onCheckpoint: () => name,
        onRewind: (value) => calls.push(['rewind', name, value]),
      };
      addSystem(world, hooks, { name });
    }
    const [lost, bounced] = spawnUnits(world, 1, 2, 3);
    const saved = world.checkpoint();
    const [gained] = spawnUnits(world, 4);
    world.despawn(lost);
    world.remove(bounced, 'Health');
    world.set(bounced, 'Health', { hp: 9 });
    calls.length = 0;
    world.rewind(saved);
    assert.deepEqual(calls, [
      ['removed', 'a', gained],
      ['removed', 'b', gained],
      ['added', 'a', lost],
      ['added', 'b', lost],
      ['rewind', 'a', 'a'],
      ['rewind', 'b', 'b'],
    ]);
  });

  test('what entity hooks write or emit during a rewind is dropped', () => {
    const world = createWorld({ schema });
    let calls = 0;
    const meddle = () => {
      world.setResource('Score', { total: ++calls });
      world.spawn({ Frozen: {} });
      world.getEventBus().post('score.changed', { score: calls });
      score(world);
    };
    addSystem(world, { onEntityAdded: meddle, onEntityRemoved: meddle });
    const [lost] = spawnUnits(world, 1);
    const [saved, before] = [world.checkpoint(), stateOf(world)];
    spawnUnits(world, 2);
    world.despawn(lost);
    const heard = hear(world, 'score.changed');
    world.rewind(saved);
    assert.deepEqual([calls, heard, stateOf(world)], [5, [], before]);
  });

  test('a Map kept by entity hooks stays in step, and its subscriptions in order', () => {
    const world = createWorld({ schema });
    const { note, during } = notebook();
    const members = new Map();
    addSystem(world, memberHooks(members, note));
    const assertMembers = (...units) => {
      const heard = during(() => score(world));
      assert.deepEqual([heard, sorted(members.keys())], [units, sorted(units)]);
    };
    const [a, b, c] = spawnUnits(world, 1, 2, 3);
    const early = world.checkpoint();
    const [d] = spawnUnits(world, 4);
    world.despawn(a);
    world.remove(b, 'Health');
    world.set(b, 'Health', { hp: 2 });
    const late = world.checkpoint();
    world.rewind(early);
    assertMembers(a, b, c);
    world.rewind(late);
    assertMembers(c, d, b);
    world.rewind(early);
    world.remove(a, 'Health');
    world.remove(b, 'Health');
    assertMembers(c);
  });

  test('onRewind gets what onCheckpoint returned for that checkpoint, each time', () => {
    const world = createWorld({ schema });
    const [made, given] = [[], []];
    addSystem(world, {
      onCheckpoint() {
        made.push({ tick: world.tickCount });
        return made.at(-1);
      },
      onRewind: (value) => given.push([made.indexOf(value), world.tickCount]),
    });
    const first = world.checkpoint();
    world.tick();
    let second = world.checkpoint();
    world.tick();
    second = world.checkpoint(second);
    for (const saved of [first, second, first]) world.rewind(saved);
    assert.equal(made.length, 3);
    assert.deepEqual(given, [
      [0, 0],
      [2, 2],
      [0, 0],
    ]);
  });

  test('onRewind is for the systems of the checkpoint, and no others', () => {
    const world = createWorld({ schema });
    const given = [];
    const add = (name) =>
      addSystem(
        world,
        { onCheckpoint: () => name, onRewind: (value) => given.push(value) },
        { name },
      );
    const removed = add('removed');
    const saved = world.checkpoint();
    world.removeSystem(removed);
    add('added');
    world.rewind(saved);
    assert.deepEqual(given, ['removed']);
  });

  test('a system hears the latest payloads, with its writes dropped, then world.restored', () => {
    const world = createWorld({ schema });
    const bus = world.getEventBus();
    const heard = [];
    const rules = addSystem(world);
    const show = ({ score }) => {
      heard.push(score);
      world.setResource('Score', { total: heard.length });
    };
    rules.listen('score.changed', show, { latest: true });
    rules.listen('world.restored', () => heard.push('restored'));
    bus.emitChanged('score.changed', { score: 1 });
    const [saved, before] = [world.checkpoint(), stateOf(world)];
    bus.emitChanged('score.changed', { score: 2 });
    world.rewind(saved);
    assert.deepEqual([heard, stateOf(world)], [[1, 2, 1, 'restored'], before]);
  });
});
