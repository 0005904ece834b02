import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { System } from 'tickwire';
import { Playback } from 'tickwire/sim';
import { assertFails } from '../support/assert-error.js';
import { createGame, fatesOf, pair } from '../support/tag-game.js';

const kindsOf = (fates) => fates.map(([fate]) => fate);

describe('requests', () => {
  test('are emitted after the delay, by player and then as sent', (t) => {
    const { network, a, b } = pair(t, { delay: 3 });
    const fates = fatesOf(a, 'unit.make');
    const tick = a.world.tickCount + 3;
    assert.equal(b.world.tickCount, a.world.tickCount);
    for (const [peer, hp] of [
      [b, 1],
      [a, 2],
      [b, 3],
      [a, 4],
    ])
      assert.equal(peer.world.emit('unit.make', { hp }), true);
    assert.equal(a.world.query().size, 0);
    network.run(20);
    assert.deepEqual(
      fates.filter(([fate]) => fate === 'confirmed').map(([, event]) => event),
      [
        [0, 2],
        [0, 4],
        [1, 1],
        [1, 3],
      ].map(([sender, hp]) => ({ type: 'unit.make', data: { hp }, tick, sender })),
    );
  });

  test('may come from a bus, a writer, an observer or a callback', (t) => {
    const { network, a, b } = pair(t);
    const fates = fatesOf(b, 'unit.make');
    a.world.getEventBus().emit('unit.make', { hp: 1 });
    a.world.writer('unit.make').send({ hp: 2 });
    a.world.getEventBus().once('entity.spawned', () => a.world.emit('unit.make', { hp: 3 }));
    a.game.on('unit.make', {
      confirmed: ({ data }) => data.hp === 3 && a.world.emit('unit.make', { hp: 4 }),
    });
    network.run(40);
    assert.deepEqual(
      fates.filter(([fate]) => fate === 'confirmed').map(([, { data }]) => data.hp),
      [1, 2, 3, 4],
    );
  });

  test('that a rule emits are not sent', (t) => {
    const setUp = (world) =>
      world.handle('bell.ring', { apply: () => world.emit('unit.make', { hp: 1 }) });
    const { network, a, b } = pair(t, { setUp });
    a.world.emit('bell.ring');
    network.run(30);
    assert.deepEqual([a.world.query().size, b.world.query().size], [1, 1]);
  });
});

describe('the fate of an event', () => {
  test('a wrong guess is cancelled, and the truth predicted and confirmed', (t) => {
    const { network, a, b } = pair(t);
    const fates = fatesOf(a, 'coin.taken');
    const tick = b.world.tickCount;
    b.world.emit('coin.grab');
    network.run(1);
    a.world.emit('coin.grab');
    network.run(20);
    const guess = { type: 'coin.taken', data: { by: 0 }, tick: tick + 1, sender: 0 };
    const truth = { type: 'coin.taken', data: { by: 1 }, tick, sender: 1 };
    assert.deepEqual(fates, [
      ['predicted', guess],
      ['cancelled', guess],
      ['predicted', truth],
      ['confirmed', truth],
    ]);
  });

  test('one that survives corrections is predicted once, and keeps its object', (t) => {
    const { network, a, b } = pair(t);
    const seen = [];
    a.game.on('unit.make', {
      predicted: (event) => seen.push(event),
      confirmed: (event) => seen.push(event),
    });
    b.act = () => b.world.emit('bell.ring');
    network.run(10);
    a.world.emit('unit.make', { hp: 1 });
    network.run(20);
    assert.ok(a.game.rollbackDepth > 0);
    assert.equal(seen.length, 2);
    assert.equal(seen[0], seen[1]);
  });

  test('equal ones in one tick stay two, each with its own sender', (t) => {
    const { network, a, b } = pair(t);
    const fates = fatesOf(b, 'bell.ring');
    for (const { world } of [a, b, b]) world.emit('bell.ring');
    network.run(20);
    assert.deepEqual(
      fates.map(([fate, { sender }]) => `${fate} ${sender}`),
      ['predicted 1', 'predicted 1', 'predicted 0', 'confirmed 0', 'confirmed 1', 'confirmed 1'],
    );
  });

  test('one that only changes its sender is the same event', (t) => {
    const setUp = (world) =>
      world.handle('coin.taken', { applied: () => world.emit('coin.gone', { left: [0] }) });
    const { network, a, b } = pair(t, { setUp });
    const fates = fatesOf(b, 'coin.gone');
    for (const { world } of [a, b]) world.emit('coin.grab');
    network.run(20);
    assert.deepEqual(
      fates.map(([fate, { sender, data }]) => [fate, sender, data]),
      [
        ['predicted', 1, { left: [0] }],
        ['confirmed', 0, { left: [0] }],
      ],
    );
  });

  test('a prevented one has none, and a stopped callback hears no more', (t) => {
    const setUp = (world) =>
      world.handle('bell.ring', { raised: (event) => event.sender === 0 || event.prevent() });
    const { network, a, b } = pair(t, { setUp });
    const senders = [];
    const stop = b.game.on('bell.*', { confirmed: ({ sender }) => senders.push(sender) });
    for (const { world } of [a, b]) world.emit('bell.ring');
    network.run(20);
    stop();
    a.world.emit('bell.ring');
    network.run(20);
    assert.deepEqual(senders, [0]);
  });
});

describe('observers', () => {
  test('hear each event once, with its sender, and see only the corrected present', (t) => {
    const { network, a, b } = pair(t);
    const heard = [];
    b.world.listen('unit.make', ({ hp }) =>
      heard.push([hp, b.world.currentEvent.sender, b.world.tickCount]),
    );
    const tick = a.world.tickCount;
    a.act = () => a.world.emit('bell.ring');
    a.world.emit('unit.make', { hp: 1 });
    b.world.emit('unit.make', { hp: 2 });
    network.run(20);
    assert.deepEqual(heard, [
      [2, 1, tick + 1],
      [1, 0, tick + 6],
    ]);
  });

  test('that want the latest payload end with the true one', (t) => {
    const { network, a, b } = pair(t);
    const shown = [];
    let restores = 0;
    a.world.listen('coin.taken', ({ by }) => shown.push(by), { latest: true });
    a.world.listen('world.restored', () => restores++);
    b.world.emit('coin.grab');
    network.run(1);
    a.world.emit('coin.grab');
    network.run(20);
    assert.deepEqual([shown[0], shown.at(-1), restores], [0, 1, 1]);
  });

  test('that want the latest payload get it when a correction only reorders events', (t) => {
    const setUp = (world) =>
      world.handle('bell.ring', {
        apply() {
          for (const by of world.resource('Coin').taken ? [9, 8] : [8, 9])
            world.getEventBus().emitChanged('unit.ached', { entityId: 0, hp: by });
        },
      });
    const { network, a, b } = pair(t, { setUp });
    let shown;
    a.world.listen('unit.ached', ({ hp }) => (shown = hp), { latest: true });
    b.world.emit('coin.grab');
    network.run(1);
    a.world.emit('bell.ring');
    network.run(20);
    assert.equal(shown, 8);
  });

  test('of an entity hear it again when a correction takes its death back', (t) => {
    const setUp = (world) => {
      world.spawn({ Unit: { hp: 1 } });
      world.handle('coin.taken', { apply: () => world.set(1, 'Unit', { hp: 3 }) });
    };
    const { network, a, b } = pair(t, { setUp });
    const heard = [];
    a.world.onForEntity('unit.ached', 1, ({ hp }) => heard.push(hp));
    b.world.emit('coin.grab');
    network.run(1);
    a.world.emit('unit.hurt', { entityId: 1 });
    network.run(2);
    assert.equal(a.world.getEventBus().listenerCount('unit.ached'), 0);
    network.run(20);
    for (let i = 0; i < 2; i++) b.world.emit('unit.hurt', { entityId: 1 });
    network.run(20);
    assert.deepEqual(heard, [0, 2, 1, 0]);
    assert.equal(a.world.getEventBus().listenerCount('unit.ached'), 0);
  });

  test('of an entity that is newer than a correction keep following it', (t) => {
    const { network, a, b } = pair(t);
    const heard = [];
    a.world.listen('entity.spawned', ({ entityId }) =>
      a.world.onForEntity('unit.ached', entityId, ({ hp }) => heard.push(hp)),
    );
    b.act = () => b.world.emit('bell.ring');
    network.run(10);
    a.world.emit('unit.make', { hp: 2 });
    for (let i = 0; i < 2; i++) {
      network.run(2);
      a.world.emit('unit.hurt', { entityId: 1 });
    }
    network.run(20);
    assert.deepEqual(heard, [1, 0]);
  });

  test('that read get each event once, however rarely they read', (t) => {
    const { network, a, b } = pair(t);
    const [lossless, eager, batches, idle] = [{ lossless: true }, {}, { mode: 'lastTick' }, {}].map(
      (options) => a.world.reader('unit.make', options),
    );
    const [eagerly, inBatches] = [[], []];
    for (let hp = 0; hp < 60; hp++) {
      if (hp < 40) [a, b][hp % 2].world.emit('unit.make', { hp });
      network.frame();
      eagerly.push(...eager.read());
      inBatches.push(...batches.read());
    }
    const all = lossless.read();
    assert.deepEqual(
      all.map(({ hp }) => hp).sort((x, y) => x - y),
      [...Array(40).keys()],
    );
    assert.deepEqual([eagerly, inBatches], [all, all]);
    assert.deepEqual([idle.unread, idle.missed], [0, 40]);
  });

  test('may emit what no rule hears', (t) => {
    const { network, a } = pair(t);
    const heard = [];
    a.world.listen('menu.opened', (page) => heard.push(page));
    a.world.emit('menu.opened', 'help');
    network.run(10);
    assert.deepEqual(heard, ['help']);
  });
});

test("a JS system's own Map follows its query through corrections", (t) => {
  class Census extends System {
    known = new Set();
    onEntityAdded = (entity) => this.known.add(entity);
    onEntityRemoved = (entity) => this.known.delete(entity);
  }
  const setUp = (world) =>
    world.addSystem(new Census({ name: 'census', query: { required: ['Unit'] } }));
  const { network, peers } = pair(t, { setUp, conditions: { jitter: 0.05, loss: 0.2 } });
  for (let frame = 0; frame < 200; frame++) {
    for (const { world } of peers) {
      const units = [...world.query()];
      assert.deepEqual([...world.getSystem('census').known].sort(), units.toSorted());
      if (network.random() < 0.2) world.emit('unit.make', { hp: 1 });
      if (network.random() < 0.2 && units.length > 0)
        world.emit('unit.hurt', { entityId: units[0] });
    }
    network.frame();
  }
  assert.deepEqual(
    peers.flatMap(({ desyncs }) => desyncs),
    [],
  );
});

describe('a departure that the schema does not declare', () => {
  test('is heard by rules in JS, which a recording cannot then repeat', (t) => {
    class Mourner extends System {
      onInitialize() {
        this.listen('player.left', ({ player }) => this.world.spawn({ Unit: { hp: player } }));
      }
    }
    const { network, a, b } = pair(t, {
      setUp: (world) => world.addSystem(new Mourner({ name: 'mourner' })),
    });
    b.game.close();
    network.peers.delete(1);
    network.run(20);
    assert.equal(a.world.getField(1, 'Unit', 'hp'), 1);
    assertFails(() => a.game.recording(), 'INVALID_SCHEMA', 'player.left', 'Declare');
  });

  test('is left out of the recording if no rule hears it', (t) => {
    const { network, a, b } = pair(t);
    const fates = fatesOf(a, 'player.left');
    b.world.emit('unit.make', { hp: 5 });
    network.run(20);
    b.game.close();
    network.peers.delete(1);
    network.run(20);
    assert.deepEqual(kindsOf(fates), ['predicted', 'confirmed']);
    const playback = new Playback(createGame(), a.game.recording());
    assert.equal(playback.verify(), undefined);
    assert.equal(playback.world.hash(), a.world.hash());
  });
});
