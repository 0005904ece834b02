// Observers never rewind, whether they were made before the checkpoint or after it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { trace } from 'tickwire/debug';
import { hear } from '../support/collect.js';
import { notebook } from '../support/notebook.js';
import { addSystem, schema } from '../support/skirmish.js';
import { describeCores } from '../support/suites.js';
import { sorted, spawnUnits } from '../support/units.js';

const hit = (world, entityId, amount = 1) => world.emit('unit.damaged', { entityId, amount });
const amountsOf = (reader) => reader.read().map(({ amount }) => amount);

await describeCores((createWorld) => {
  const listeners = {
    'by name': (bus, unit, fn) => bus.on('unit.damaged', fn),
    'of a base': (bus, unit, fn) => bus.on('unit.affected', fn),
    'by key': (bus, unit, fn) => bus.onForEntity('unit.damaged', unit, fn),
    'by pattern': (bus, unit, fn) => bus.on('unit.*', fn),
    'for one event': (bus, unit, fn) => bus.once('unit.damaged', fn),
  };

  for (const [kind, subscribe] of Object.entries(listeners)) {
    const start = () => {
      const world = createWorld({ schema });
      const [unit] = spawnUnits(world, 1);
      const { note, during } = notebook();
      return {
        world,
        add: (text) => subscribe(world.getEventBus(), unit, note(text)),
        called: () => during(() => hit(world, unit)),
      };
    };

    test(`listeners ${kind} keep their order, whenever they were made`, () => {
      const { world, add, called } = start();
      add('before');
      const saved = world.checkpoint();
      add('since');
      world.rewind(saved);
      add('after');
      assert.deepEqual(called(), ['before', 'since', 'after']);
    });

    test(`a listener ${kind} ends when it is told to, and no rewind brings it back`, () => {
      const { world, add, called } = start();
      const endBefore = add('before');
      const saved = world.checkpoint();
      const endSince = add('since');
      endBefore();
      world.rewind(saved);
      add('after');
      endSince();
      endBefore();
      world.rewind(saved);
      assert.deepEqual(called(), ['after']);
    });
  }

  test('a once listener that has been called stays used up', () => {
    const world = createWorld({ schema });
    const heard = [];
    world.getEventBus().once('unit.damaged', ({ amount }) => heard.push(amount));
    const saved = world.checkpoint();
    hit(world, 0, 1);
    world.rewind(saved);
    hit(world, 0, 2);
    assert.deepEqual([heard, world.getEventBus().listenerCount()], [[1], 0]);
  });

  test('observers and rules are called in the order of their subscription', () => {
    const world = createWorld({ schema });
    const { note, during } = notebook();
    const rules = addSystem(world);
    world.listen('unit.damaged', note('observer 1'));
    const endRule = rules.listen('unit.damaged', note('rule 2'));
    const saved = world.checkpoint();
    endRule();
    rules.listen('unit.damaged', note('abandoned'));
    world.listen('unit.damaged', note('observer 3'));
    world.rewind(saved);
    rules.listen('unit.damaged', note('rule 4'));
    world.listen('unit.damaged', note('observer 5'));
    const called = during(() => hit(world, 0));
    assert.deepEqual(called, ['observer 1', 'rule 2', 'observer 3', 'rule 4', 'observer 5']);
  });

  test('a rewind emits world.restored, once the state is back, and nothing else', () => {
    const world = createWorld({ schema });
    const [lost] = spawnUnits(world, 1);
    const [saved, hash] = [world.checkpoint(), world.hash()];
    spawnUnits(world, 2);
    world.despawn(lost);
    const heard = [];
    world.listen('*', ({ type }) => heard.push([type, world.hash()]));
    const reader = world.reader(['world.restored', 'entity.spawned', 'entity.despawned']);
    world.rewind(saved);
    const read = reader.read().map(({ type }) => type);
    assert.deepEqual([heard, read], [[['world.restored', hash]], ['world.restored']]);
  });

  test('latest listeners are brought up to date before world.restored', () => {
    const world = createWorld({ schema });
    const bus = world.getEventBus();
    const [entityId] = spawnUnits(world, 1);
    const report = (amount) => {
      bus.emitChanged('score.changed', { score: amount });
      bus.emitChanged('unit.damaged', { entityId, amount }, { perEntity: true });
    };
    const heard = [];
    const show = (who) => (data) => heard.push(`${who} ${data.score ?? data.amount}`);
    bus.on('world.restored', () => heard.push('restored'));
    bus.on('score.changed', show('before'), { latest: true });
    bus.on('score.changed', show('plain'));
    const unsent = world.checkpoint();
    report(1);
    const saved = world.checkpoint();
    report(2);
    bus.on('score.changed', show('since'), { latest: true });
    bus.onForEntity('unit.damaged', entityId, show('keyed'), { latest: true });
    heard.length = 0;
    world.rewind(saved);
    assert.deepEqual(heard.splice(0), ['before 1', 'since 1', 'keyed 1', 'restored']);
    world.rewind(unsent);
    assert.deepEqual(heard, ['restored']);
  });

  test('a follower hears its entity again when a rewind brings it back', () => {
    const world = createWorld({ schema });
    const { note, during } = notebook();
    const [unit] = spawnUnits(world, 1);
    world.onForEntity('unit.damaged', unit, note('before'));
    const saved = world.checkpoint();
    world.onForEntity('unit.damaged', unit, note('since'));
    const called = () => during(() => hit(world, unit));
    for (let round = 0; round < 2; round++) {
      world.despawn(unit);
      assert.deepEqual([called(), world.getEventBus().listenerCount()], [[], 0]);
      spawnUnits(world, 2, 3);
      world.tick();
      world.rewind(saved);
      assert.deepEqual([called(), world.getEventBus().listenerCount()], [['before', 'since'], 2]);
    }
  });

  test('so it does when a rewind took the entity away, and another brings it back', () => {
    const world = createWorld({ schema });
    const { note, during } = notebook();
    const early = world.checkpoint();
    const [unit] = spawnUnits(world, 1);
    const late = world.checkpoint();
    world.onForEntity('unit.damaged', unit, note('follower'));
    const calledAt = (saved) => {
      world.rewind(saved);
      return during(() => hit(world, unit));
    };
    assert.deepEqual([early, late].map(calledAt), [[], ['follower']]);
  });

  test('a follower that was ended while its entity was gone stays ended', () => {
    const world = createWorld({ schema });
    const { note, during } = notebook();
    const [unit] = spawnUnits(world, 1);
    const controller = new AbortController();
    const end = world.onForEntity('unit.damaged', unit, note('ended'));
    world.onForEntity('unit.damaged', unit, note('aborted'), { signal: controller.signal });
    world.onForEntity('unit.damaged', unit, note('kept'));
    const saved = world.checkpoint();
    world.despawn(unit);
    end();
    controller.abort();
    world.rewind(saved);
    const called = during(() => hit(world, unit));
    assert.deepEqual(called, ['kept']);
  });

  test('readers drop the events of the abandoned future, and go on reading', () => {
    const world = createWorld({ schema });
    const open = () => [{}, { lossless: true }].map((each) => world.reader('unit.damaged', each));
    const readers = open();
    const saved = world.checkpoint();
    readers.push(...open());
    hit(world, 0, 1);
    world.tick();
    hit(world, 0, 2);
    world.rewind(saved);
    hit(world, 0, 3);
    assert.deepEqual(readers.map(amountsOf), [[3], [3], [3], [3]]);
  });

  test('a reader keeps an unread event from before the checkpoint, and reads none twice', () => {
    const world = createWorld({ schema });
    const [idle, busy] = [world.reader('unit.damaged'), world.reader('unit.damaged')];
    hit(world, 0, 1);
    const saved = world.checkpoint();
    hit(world, 0, 2);
    assert.deepEqual(amountsOf(busy), [1, 2]);
    world.rewind(saved);
    assert.deepEqual([idle, busy].map(amountsOf), [[1], []]);
  });

  test('a lastTick reader drops the abandoned future too', () => {
    const world = createWorld({ schema });
    const saved = world.checkpoint();
    const reader = world.reader('unit.damaged', { mode: 'lastTick' });
    hit(world, 0, 1);
    world.tick();
    assert.deepEqual(amountsOf(reader), [1]);
    hit(world, 0, 2);
    world.rewind(saved);
    assert.deepEqual(amountsOf(reader), []);
    hit(world, 0, 3);
    world.tick();
    assert.deepEqual(amountsOf(reader), [3]);
  });

  test('a reader that was closed stays closed, and closing it again touches no other', () => {
    const world = createWorld({ schema });
    const closed = world.reader('unit.damaged');
    const saved = world.checkpoint();
    closed.close();
    world.rewind(saved);
    const open = world.reader('unit.damaged');
    hit(world, 0, 1);
    assert.deepEqual(amountsOf(closed), []);
    closed.close();
    assert.deepEqual(amountsOf(open), [1]);
  });

  test('queries show the rewound state, and stay live', () => {
    const world = createWorld({ schema });
    const before = world.query({ required: ['Health'] });
    const [a, b] = spawnUnits(world, 1, 2);
    const saved = world.checkpoint();
    const since = world.query({ required: ['Health'], excluded: ['Frozen'] });
    world.despawn(a);
    world.set(b, 'Frozen', {});
    world.spawn({ Health: { hp: 3 }, Name: {} });
    assert.deepEqual([before.size, since.size], [2, 1]);
    world.rewind(saved);
    const after = world.query({ required: ['Frozen'] });
    assert.deepEqual([before, since, after].map(sorted), [[a, b], [a, b], []]);

    const named = world.spawn({ Health: { hp: 4 }, Name: {} });
    world.set(a, 'Frozen', {});
    assert.deepEqual([before, since, after].map(sorted), [[a, b, named], [b, named], [a]]);
    const hps = [];
    since.chunks(({ Health }) => hps.push(...Health.hp));
    assert.deepEqual(sorted(hps), [2, 4]);
  });

  test('traces keep what they saw and go on, and one that was stopped stays stopped', () => {
    const world = createWorld({ schema });
    const startTrace = () => trace(world, { ignore: ['unit.damaged'] });
    const [before, stopped] = [startTrace(), startTrace()];
    const saved = world.checkpoint();
    const since = startTrace();
    hit(world, 0, 1);
    stopped.stop();
    world.rewind(saved);
    hit(world, 0, 2);
    const traced = (each) => each.events().flatMap(({ data }) => data?.amount ?? []);
    assert.deepEqual([before, since, stopped].map(traced), [[1, 2], [1, 2], [1]]);
  });

  test('an observer may write to the world that a rewind has brought back', () => {
    const world = createWorld({ schema });
    const saved = world.checkpoint();
    const heard = hear(world, 'entity.spawned');
    world.listen('world.restored', () => spawnUnits(world, 1));
    world.rewind(saved);
    assert.deepEqual([heard.length, world.query().size], [1, 1]);
  });
});
