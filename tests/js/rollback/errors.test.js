import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { createWorld, defineSchema, System } from 'tickwire';
import { RollbackSimulation } from 'tickwire/rollback';
import { GenerativeSimulation, Playback, record } from 'tickwire/sim';
import { assertError, assertFails } from '../support/assert-error.js';
import { createGame, pair, requests } from '../support/tag-game.js';

const alone = { players: 1, player: 0, requests };

test('a wrong option is named, and leaves the world an ordinary one', () => {
  const world = createGame();
  const cases = [
    [{ players: 17 }, 'INVALID_ARGUMENT', '`players`'],
    [{ player: 1 }, 'INVALID_ARGUMENT', '`player`'],
    [{ player: undefined }, 'INVALID_ARGUMENT', '`player`'],
    [{ players: 2 }, 'INVALID_ARGUMENT', '`send`'],
    [{ delay: -1 }, 'INVALID_ARGUMENT', '`delay`'],
    [{ window: 1.5 }, 'INVALID_ARGUMENT', '`window`'],
    [{ timeoutSeconds: 0 }, 'INVALID_ARGUMENT', '`timeoutSeconds`'],
    [{ version: 2 }, 'INVALID_ARGUMENT', '`version`'],
    [{ onDesync: 'log' }, 'INVALID_ARGUMENT', '`onDesync`'],
    [{ inputDelay: 2 }, 'INVALID_ARGUMENT', 'inputDelay'],
    [{ requests: 'coin.grab' }, 'INVALID_ARGUMENT', '`requests`'],
    [{ requests: ['coin.grap'] }, 'UNKNOWN_NAME', 'coin.grab'],
    [{ requests: ['Unit'] }, 'WRONG_KIND', 'Unit'],
    [{ requests: ['entity.spawned'] }, 'BUILT_IN_EVENT', 'entity.spawned'],
  ];
  for (const [wrong, ...expected] of cases) {
    assertFails(() => new RollbackSimulation(world, { ...alone, ...wrong }), ...expected);
  }
  world.emit('unit.make', { hp: 1 });
  assert.equal(world.query().size, 1);
});

test('a notice that is declared with other fields is refused at the start', () => {
  const world = createWorld({ schema: defineSchema({ events: { 'player.left': { who: 'u8' } } }) });
  assertFails(
    () => new RollbackSimulation(world, { ...alone, requests: [] }),
    'INVALID_VALUE',
    'player.left',
  );
});

test('outside code can change nothing', (t) => {
  const setUp = (world) => world.spawn({ Unit: { hp: 1 } });
  const { network, a, b, errors } = pair(t, { setUp, requests: ['unit.make'] });
  const { world } = a;
  const bus = world.getEventBus();
  const [snapshot, checkpoint] = [world.snapshot(), world.checkpoint()];
  const changes = [
    () => world.spawn(),
    () => world.despawn(1),
    () => world.set(1, 'Unit', { hp: 2 }),
    () => world.remove(1, 'Unit'),
    () => world.setParent(1, 0) ?? world.setResource('Coin', { taken: true }),
    () => world.query({ required: ['Unit'] }).chunks(({ Unit }) => Unit.hp.fill(9)),
    () => world.random.float(),
    () => world.tick(),
    () => world.advance(1),
    () => world.restore(snapshot),
    () => world.rewind(checkpoint),
    () => world.emit('coin.grab'),
    () => world.writer('unit.make').sendColumns({ hp: [1] }),
    () => bus.post('bell.ring'),
    () => bus.emitChanged('bell.ring'),
    () => world.handle('bell.ring', { apply() {} }),
    () => world.addSystem(new System({ name: 'late' })),
    () => world.removeSystem('units'),
    () => (world.getSystem('units').enabled = false),
  ];
  for (const change of changes) assertFails(change, 'READ_ONLY', 'match');
  assert.deepEqual(world.snapshot(), snapshot);
  world.listen('entity.spawned', ({ entityId }) => world.despawn(entityId));
  world.emit('unit.make', { hp: 1 });
  network.run(30);
  assertError(errors.pop(), 'READ_ONLY', 'despawn');
  assert.deepEqual([a.desyncs, b.desyncs, world.query().size], [[], [], 2]);
});

test('a request past a limit is refused, and a spectator sends none', () => {
  const schema = defineSchema({ requests: { 'chat.say': { text: 'string' } } });
  const options = { players: 2, requests: ['chat.say'], send() {} };
  const { world } = new RollbackSimulation(createWorld({ schema }), { ...options, player: 0 });
  assertFails(
    () => world.emit('chat.say', { text: 'x'.repeat(510) }),
    'LIMIT_EXCEEDED',
    'chat.say',
    '512',
  );
  assertFails(() => world.emit('chat.say', { text: 1 }), 'INVALID_VALUE', 'text');
  for (let i = 0; i < 4096; i++) world.emit('chat.say', { text: 'x'.repeat(509) });
  assertFails(() => world.emit('chat.say', { text: '' }), 'LIMIT_EXCEEDED', '4096');
  const watcher = new RollbackSimulation(createWorld({ schema }), options);
  assertFails(() => watcher.world.emit('chat.say', { text: '' }), 'READ_ONLY', 'spectator');
});

test('wrong arguments are refused', () => {
  const game = new RollbackSimulation(createGame(), alone);
  for (const seconds of [-1, NaN, Infinity, '1'])
    assertFails(() => game.advance(seconds), 'INVALID_ARGUMENT', 'time');
  assertFails(() => game.receive({}, new Uint8Array()), 'INVALID_ARGUMENT', 'sender');
  assertFails(() => game.receive('0', new Uint8Array()), 'INVALID_ARGUMENT', 'number');
  assertFails(() => game.on('world.restored', {}), 'INVALID_ARGUMENT', 'world.restored');
  assertFails(() => game.receive(1, 'text'), 'INVALID_ARGUMENT', 'packet');
  assertFails(() => game.on('bell.ring', () => {}), 'INVALID_ARGUMENT', 'object');
  assertFails(() => game.on('bell.ring', { canceled() {} }), 'INVALID_ARGUMENT', 'cancelled');
  assertFails(() => game.on('bell*', {}), 'INVALID_ARGUMENT', 'pattern');
  assert.deepEqual(game.advance(2.5 / 60), { ticks: 2, alpha: 0.5 });
});

describe('an error goes to onError, and the match goes on', () => {
  const failure = new Error('planted');
  const fail = () => {
    throw failure;
  };
  const sources = {
    'a rule': { setUp: (world) => world.handle('bell.ring', { apply: fail }) },
    'an observer': { setUp: (world) => world.listen('bell.ring', fail) },
    'a callback': {
      watch: ({ game }) => game.on('bell.ring', { predicted: fail, confirmed: fail }),
    },
    'a cycle of events': {
      setUp: (world) => world.handle('bell.ring', { apply: () => world.emit('bell.ring') }),
      code: 'DEPTH_EXCEEDED',
    },
    'a rule that restores': {
      setUp: (world) => world.handle('bell.ring', { apply: () => world.restore(world.snapshot()) }),
      code: 'READ_ONLY',
    },
    'an advance in a callback': {
      watch: ({ game }) => game.on('bell.ring', { confirmed: () => game.advance(1) }),
      code: 'REENTRANT_CALL',
    },
  };
  for (const [name, { setUp, watch, code }] of Object.entries(sources)) {
    test(`from ${name}`, (t) => {
      const { network, errors, a, b } = pair(t, { setUp });
      watch?.(a);
      a.world.emit('bell.ring');
      b.world.emit('unit.make', { hp: 1 });
      network.run(30);
      assert.ok(errors.length > 0);
      for (const error of errors.splice(0)) {
        if (code) assertError(error, code);
        else assert.equal(error, failure);
      }
      assert.deepEqual([a.desyncs, a.world.query().size, a.world.hash()], [[], 1, b.world.hash()]);
    });
  }

  test('where a request is sent like any other', (t) => {
    const worlds = [];
    const setUp = (world) => worlds.push(world) && world.handle('bell.ring', { apply: fail });
    const onError = () => worlds[0].emit('unit.make', { hp: 1 });
    const { network, a, b } = pair(t, {
      setUp,
      world: (player) => ({ onError: player ? () => {} : onError }),
    });
    a.world.emit('bell.ring');
    network.run(40);
    assert.deepEqual([a.desyncs, a.world.query().size, b.world.query().size], [[], 1, 1]);
  });

  test("from aborting a rule's signal", (t) => {
    const rules = new AbortController();
    const setUp = (world, player) =>
      world.handle('bell.ring', { apply() {} }, { signal: player ? undefined : rules.signal });
    const { errors } = pair(t, { setUp });
    rules.abort();
    assertError(errors.pop(), 'READ_ONLY', 'match');
  });

  test('from send', (t) => {
    const { network, errors, a } = pair(t);
    network.connects = fail;
    network.run(2);
    network.connects = () => true;
    assert.deepEqual(new Set(errors.splice(0)), new Set([failure]));
    network.run(30);
    assert.ok(a.game.confirmedTick > 45);
  });
});

describe('the end of a match', () => {
  test('close makes the world an ordinary one, from a callback too', (t) => {
    const { network, a } = pair(t);
    let rings = 0;
    a.game.on('bell.ring', { confirmed: () => ++rings && a.game.close() });
    for (let i = 0; i < 2; i++) a.world.emit('bell.ring');
    network.runUntil(() => rings > 0);
    a.game.close();
    a.game.receive(1, new Uint8Array(30));
    assertFails(() => a.game.advance(1), 'WRONG_MODE', 'RollbackSimulation');
    const heard = [];
    a.world.listen('entity.spawned', ({ entityId }) => heard.push(entityId));
    a.world.emit('unit.make', { hp: 1 });
    assert.deepEqual([rings, heard], [1, [1]]);
    assert.ok(a.game.recording().length > 0);
  });

  test('another simulation, or a second match, may take the world', () => {
    const world = createGame();
    const first = new RollbackSimulation(world, alone);
    first.advance(0.1);
    const during = world.checkpoint();
    const second = new RollbackSimulation(world, { ...alone, delay: 0 });
    world.emit('unit.make', { hp: 1 });
    second.advance(0.1);
    assert.deepEqual([world.query().size, first.confirmedTick, second.confirmedTick], [1, 6, 12]);
    const simulation = new GenerativeSimulation(world);
    simulation.input('unit.make', { hp: 1 });
    assertFails(() => second.advance(1), 'WRONG_MODE');
    simulation.close();
    world.rewind(during);
    world.emit('unit.make', { hp: 1 });
    assert.deepEqual([world.query().size, world.tickCount], [1, 6]);
  });

  test('a world that is being recorded cannot start one', () => {
    const world = createGame();
    const recorder = record(world);
    assertFails(() => new RollbackSimulation(world, alone), 'WRONG_MODE', 'recorded');
    assert.ok(recorder.finish().length > 0);
  });

  test('dispose shuts the systems down, and later packets are ignored', (t) => {
    let shutdowns = 0;
    const system = () =>
      Object.assign(new System({ name: 'last' }), { onShutdown: () => shutdowns++ });
    const { a } = pair(t, { setUp: (world) => world.addSystem(system()) });
    a.world.dispose();
    a.game.receive(1, new Uint8Array(30));
    assertFails(() => a.game.advance(1), 'DISPOSED');
    assert.equal(shutdowns, 1);
    assert.equal(new Playback(createGame(), a.game.recording()).lastTick, a.game.confirmedTick);
  });
});
