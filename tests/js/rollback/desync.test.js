import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { createWorld, defineSchema, System } from 'tickwire';
import { RollbackSimulation } from 'tickwire/rollback';
import { assertError } from '../support/assert-error.js';
import { Brawl, REQUESTS } from '../support/brawl.js';
import { Network } from '../support/network.js';
import { createGame, pair, requests, schema } from '../support/tag-game.js';

const BAD = { lag: 0.1, jitter: 0.2, loss: 0.3, repeats: 0.1 };

/** A system that does `fault` in tick 70, if there is one. */
const planted = (fault) =>
  Object.assign(new System({ name: 'planted' }), {
    onUpdate() {
      fault?.(this.world, this.world.tickCount - 70);
    },
  });

describe('a planted desync is named on both peers', () => {
  const once = (fault) => (world, since) => since === 0 && fault(world);
  const hp = { component: 'Unit', field: 'hp' };
  const faults = {
    'a field': [once((world) => world.set(2, 'Unit', { hp: 6 })), { entity: 2, ...hp }],
    'a resource': [
      once((world) => world.setResource('Coin', { taken: true })),
      { component: 'Coin', field: 'taken' },
    ],
    'a field of many entities': [
      once((world) => [1, 2].forEach((each) => world.set(each, 'Unit', { hp: 6 }))),
      hp,
    ],
    'two fields': [once((world) => world.set(3, 'Unit', { hp: 6, age: 1 })), { entity: 3, ...hp }],
    'a component': [once((world) => world.remove(2, 'Unit')), { entity: 2, component: 'Unit' }],
    'a random draw': [once((world) => world.random.float()), { field: 'random' }],
    'a post': [once((world) => world.getEventBus().post('bell.ring')), { field: 'posts' }],
    'an entity': [once((world) => world.despawn(3)), { entity: 3 }],
    'a parent': [once((world) => world.setParent(3, 1)), { entity: 3, field: 'parent' }],
    'a field that heals in the next tick': [
      (world, since) => world.set(1, 'Unit', { hp: since === 0 ? 6 : 5 }),
      { entity: 1, ...hp },
    ],
  };
  Object.entries(faults).forEach(([name, [fault, place]], seed) => {
    test(`in ${name}`, (t) => {
      const setUp = (world, player) => {
        for (let i = 0; i < 3; i++) world.spawn({ Unit: { hp: 5 } });
        for (let i = 0; i < 10; i++) world.tick();
        world.addSystem(planted(player === 1 ? fault : undefined));
      };
      const { network, peers } = pair(t, { setUp, conditions: { seed, ...BAD } });
      for (const peer of peers)
        peer.act = () => network.random() < 0.2 && peer.world.emit('bell.ring');
      network.run(600);
      for (const { desyncs } of peers) assert.deepEqual(desyncs, [{ tick: 70, ...place }]);
    });
  });

  test('among more fields than one packet holds', (t) => {
    const fields = Object.fromEntries(Array.from({ length: 200 }, (_, i) => [`f${i}`, 'u8']));
    const wide = defineSchema({ resources: { Wide: fields } });
    const fault = (world, since) => since === 0 && world.setResource('Wide', { f199: 1 });
    const world = (player) => ({ schema: wide, systems: [planted(player ? fault : undefined)] });
    const { network, a } = pair(t, { world, requests: [] });
    network.run(200);
    assert.deepEqual(a.desyncs, [{ tick: 70, component: 'Wide', field: 'f199' }]);
  });
});

test('with no onDesync, it goes to onError', (t) => {
  const fault = (world, since) => since === 0 && world.setResource('Coin', { taken: true });
  const setUp = (world, player) => world.addSystem(planted(player ? fault : undefined));
  const { network, errors } = pair(t, { setUp, onDesync: undefined });
  network.run(120);
  assert.equal(errors.length, 2);
  for (const error of errors.splice(0)) assertError(error, 'DESYNC', 'tick 70', 'Coin.taken');
});

test('closing reports a desync whose place is still being asked for', (t) => {
  const fault = (world, since) => since === 0 && world.setResource('Coin', { taken: true });
  const setUp = (world, player) => world.addSystem(planted(player ? fault : undefined));
  const { network, a } = pair(t, { setUp });
  network.runUntil(() => a.game.confirmedTick === 85);
  assert.deepEqual(a.desyncs, []);
  a.game.close();
  assert.deepEqual(a.desyncs, [{ tick: 70 }]);
});

test('a late spectator that differs is told the tick, and alarms no player', (t) => {
  const { network, a, b } = pair(t, { setUp: (world) => world.addSystem(planted()) });
  network.run(1500);
  const world = createGame();
  world.addSystem(planted((_, since) => since === 0 && world.spawn()));
  const watcher = network.join('watcher', world, { players: 2, requests });
  network.run(200);
  assert.deepEqual([watcher.desyncs, a.desyncs, b.desyncs], [[{ tick: 70 }], [], []]);
});

describe('peers that differ are told so, and do not play', () => {
  const other = defineSchema({ requests: Object.fromEntries(requests.map((name) => [name, {}])) });
  const changed =
    (change) =>
    (world = createGame()) => (change(world), world);
  const cases = [
    ['schema', () => createWorld({ schema: other })],
    ['settings', () => createGame({ step: 1 / 30 })],
    ['settings', createGame, { requests: requests.slice(1) }],
    ['rules', () => createWorld({ schema })],
    ['rules', changed((world) => world.handle('bell.ring', { apply() {} }))],
    ['rules', changed((world) => (world.getSystem('units').enabled = false))],
    ['rules', createGame, { version: '1.1' }],
    ['state', () => createGame({ seed: 2 })],
    ['state', changed((world) => world.spawn())],
  ];
  cases.forEach(([differs, create, options], i) => {
    test(`in ${differs} (${i})`, () => {
      const network = new Network({ seed: i, ...BAD });
      const told = [];
      const settings = { players: 2, requests, onMismatch: (mismatch) => told.push(mismatch) };
      network.join(0, createGame(), settings);
      network.join(1, create(), { ...settings, ...options });
      network.run(300);
      assert.deepEqual(told.map(({ player, differs }) => [player, differs]).sort(), [
        [0, differs],
        [1, differs],
      ]);
      for (const { game, world } of network.peers.values())
        assert.deepEqual([game.waiting, world.tickCount], [true, 0]);
    });
  });

  test('but for their observers, their delay and the order of `requests`', (t) => {
    const setUp = (world, player) =>
      player && (world.listen('*', () => {}), world.reader('bell.ring'));
    const { network, a } = pair(t, { setUp });
    const watcher = network.join('watcher', createGame(), {
      players: 2,
      requests: requests.toReversed(),
      delay: 5,
    });
    network.run(30);
    assert.ok(a.game.confirmedTick > 30 && watcher.game.confirmedTick > 10);
  });

  test('a spectator alone is told, through onError', (t) => {
    const { network, errors } = pair(t);
    network.join('watcher', createGame({ seed: 2, onError: (error) => errors.push(error) }), {
      players: 2,
      requests,
    });
    network.run(60);
    assert.equal(errors.length, 2);
    for (const error of errors.splice(0)) assertError(error, 'DESYNC', 'starting state');
  });
});

describe('selfCheck', () => {
  test('names the first field that a rerun changes, once', () => {
    const world = createGame();
    let hidden = 0;
    world.spawn({ Unit: {} });
    world.addSystem(planted((_, since) => since >= 0 && world.set(1, 'Unit', { hp: ++hidden })));
    const desyncs = [];
    const onDesync = (desync) => desyncs.push(desync);
    const game = new RollbackSimulation(world, {
      players: 1,
      player: 0,
      requests,
      selfCheck: true,
      onDesync,
    });
    for (let frame = 0; frame < 100; frame++) game.advance(1 / 60);
    assert.deepEqual(desyncs, [{ tick: 70, entity: 1, component: 'Unit', field: 'hp' }]);
  });

  for (const players of [1, 2]) {
    test(`passes C that keeps its own state, and repeats no event, with ${players} playing`, () => {
      const brawl = new Brawl(
        players,
        { lag: 0.1 },
        { requests: REQUESTS, selfCheck: true, window: 20 },
      );
      brawl.run(300);
      assert.ok(brawl.players[0].game.confirmedTick > 250);
      brawl.assertAgreement();
    });
  }
});
