import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorld, defineSchema, System } from 'tickwire';
import { followRoom } from 'tickwire/colyseus';
import { readLog, RegenerativeSimulation } from 'tickwire/sim';
import { assertFails } from '../js/support/assert-error.js';
import { converge, createCounter, schema, totalOf, useServer } from './support/counter.js';
import { follow } from './support/follow.js';
import { until } from './support/until.js';

const defineGame = useServer();

/** Collects the messages of a type that reach a client. */
function tap({ room }, type) {
  const messages = [];
  room.onMessage(`tickwire.${type}`, (message) => messages.push(message));
  return messages;
}

/** Passes the next log on its way to the server's first client through `change`. */
function interceptLog(game, change) {
  const [client] = game.room.clients;
  client.sendBytes = (type, log) => {
    delete client.sendBytes;
    for (const bytes of change(log)) client.sendBytes(type, bytes);
  };
}

test('an emitted request runs once, on the server, and every client hears what it caused', async (t) => {
  const game = defineGame(t);
  const [ann, bob] = [await game.join(), await game.join()];
  const heard = [];
  bob.world.listen('count.changed', ({ total }) => heard.push(total));
  ann.world.emit('count.add', { amount: 2 });
  assert.equal(totalOf(ann), 0);
  assert.equal(await ann.send('count.add', { amount: 3, note: 'é😀' }), undefined);
  assert.equal(totalOf(ann), 5);
  await bob.send('count.add', { amount: 1 });
  await converge(game, ann, bob);
  assert.deepEqual(heard, [2, 5, 6]);
});

test('only its sender is told of a refusal', async (t) => {
  const game = defineGame(t);
  const told = [];
  const ann = await game.join({ onRefused: (...refusal) => told.push(['ann', ...refusal]) });
  const bob = await game.join({ onRefused: (...refusal) => told.push(['bob', ...refusal]) });
  ann.world.emit('count.add', { amount: -1 });
  await ann.send('count.roll');
  await bob.send('count.roll');
  const refusal = { code: 'PREVENTED', reason: 'It only counts up.' };
  assert.deepEqual(told, [['ann', refusal, { type: 'count.add', data: { amount: -1 } }]]);
});

test('send throws for what the schema refuses', async (t) => {
  const ann = await defineGame(t).join();
  assertFails(() => ann.send('count.add', { amount: 1.5 }), 'INVALID_VALUE', 'amount');
});

test('onReplayed gets each log after its animation', async (t) => {
  const game = defineGame(t);
  const shown = [];
  const ann = await game.join({ onReplayed: (log) => shown.push(readLog(log).events[0].type) });
  let finish;
  const animation = new Promise((resolve) => (finish = resolve));
  ann.view.animate('count.add', { confirmed: () => animation });
  await ann.send('count.add', { amount: 1 });
  await ann.send('count.roll');
  assert.deepEqual([shown, totalOf(ann)], [[], 0]);
  finish();
  await converge(game, ann);
  assert.deepEqual(shown, ['count.add', 'count.roll']);
});

test('a late joiner starts from a snapshot without the random state', async (t) => {
  const game = defineGame(t);
  await (await game.join()).send('count.roll');
  const room = await game.enter();
  const snapshots = tap({ room }, 'snapshot');
  const late = await follow(t, room, createCounter());
  assert.equal(late.world.hash(), game.world.hash());

  const nextRoll = (snapshot) => {
    const world = createCounter({ seed: 1 });
    world.restore(snapshot);
    return world.random.float();
  };
  assert.equal(nextRoll(snapshots[0]), createCounter({ seed: 1 }).random.float());
  assert.notEqual(nextRoll(snapshots[0]), nextRoll(game.world.snapshot()));
});

test('what the server changes between inputs reaches old and new clients, however large', async (t) => {
  const game = defineGame(t);
  const ann = await game.join();
  game.world.setResource('Notes', { text: 'x'.repeat(100_000) });
  const bob = await game.join();
  const snapshots = [tap(ann, 'snapshot'), tap(bob, 'snapshot')];
  game.host.input('count.addTwice', { amount: 4 });
  await converge(game, ann, bob);
  assert.deepEqual(snapshots, [[], []]);
});

test('a client that misses a log resynchronises by itself', async (t) => {
  const game = defineGame(t);
  const [ann, bob] = [await game.join(), await game.join()];
  const snapshots = [tap(ann, 'snapshot'), tap(bob, 'snapshot')];
  interceptLog(game, () => []);
  for (let i = 0; i < 5; i++) await bob.send('count.roll');
  await converge(game, ann, bob);
  await ann.send('count.roll');
  await converge(game, ann, bob);
  assert.deepEqual([snapshots[0].length, snapshots[1].length], [1, 0]);
});

test('a log that comes twice counts once', async (t) => {
  const game = defineGame(t);
  const ann = await game.join();
  interceptLog(game, (log) => [log, log]);
  await ann.send('count.add', { amount: 1 });
  await ann.send('count.add', { amount: 1 });
  assert.equal(totalOf(ann), 2);
});

test('a restore on the server reaches every client, and play goes on from it', async (t) => {
  const game = defineGame(t);
  const [ann, bob] = [await game.join(), await game.join()];
  await ann.send('count.add', { amount: 1 });
  const saved = game.world.snapshot();
  await ann.send('count.add', { amount: 10 });
  game.world.restore(saved);
  await converge(game, ann, bob);
  await bob.send('count.add', { amount: 2 });
  assert.equal(totalOf(bob), 3);
  await converge(game, ann);
});

const endings = { 'off(name)': (bus, name) => bus.off(name), 'clear()': (bus) => bus.clear() };
for (const [call, end] of Object.entries(endings)) {
  test(`after ${call} on the server's bus, a restore still reaches clients`, async (t) => {
    const game = defineGame(t);
    const ann = await game.join();
    const [saved, snapshots, heard] = [game.world.snapshot(), tap(ann, 'snapshot'), []];
    game.world.listen('world.restored', () => heard.push('restored'));
    end(game.world.getEventBus(), 'world.restored');
    game.world.restore(saved);
    await until(() => snapshots.length > 0);
    assert.deepEqual([snapshots.length, heard], [1, []]);
  });

  test(`after ${call} on a client's bus, its requests still reach the server`, async (t) => {
    const game = defineGame(t);
    const ann = await game.join();
    const heard = [];
    ann.world.listen('count.add', ({ amount }) => heard.push(amount));
    end(ann.world.getEventBus(), 'count.add');
    ann.world.emit('count.add', { amount: 2 });
    await ann.send('count.add', { amount: 3 });
    assert.deepEqual([totalOf(game), heard], [5, []]);
  });
}

test('a restore by a listener on the server reaches clients too', async (t) => {
  const game = defineGame(t);
  const ann = await game.join();
  await ann.send('count.add', { amount: 1 });
  const saved = game.world.snapshot();
  game.world.listen('count.roll', () => game.world.restore(saved));
  await ann.send('count.roll');
  assert.deepEqual([totalOf(game), totalOf(ann)], [1, 1]);
  await ann.send('count.add', { amount: 2 });
  assert.deepEqual([totalOf(game), totalOf(ann), game.errors], [3, 3, []]);
});

test('a listener on the server may queue an input of its own', async (t) => {
  const game = defineGame(t);
  const ann = await game.join();
  const logs = tap(ann, 'log');
  game.world.listen('count.roll', () =>
    queueMicrotask(() => game.host.input('count.add', { amount: 1 })),
  );
  await ann.send('count.roll');
  await converge(game, ann);
  assert.deepEqual([logs.length, game.errors], [2, []]);
});

test('a ticking room runs its systems, and clients join it in motion', async (t) => {
  class Drift extends System {
    onUpdate() {
      this.world.setResource('Count', { total: this.world.random.int(1, 1_000_000) });
    }
  }
  const create = (options) =>
    createCounter({ ...options, systems: [new Drift({ name: 'drift' })] });
  const game = defineGame(t, { create, ticks: true });
  const ann = await game.join();
  await until(() => ann.world.tickCount >= 3);
  const bob = await game.join();
  const [snapshots, joinedAt] = [tap(bob, 'snapshot'), bob.world.tickCount];
  assert.equal(await bob.send('count.roll'), undefined);
  await until(() => bob.world.tickCount >= joinedAt + 3);
  game.world.paused = true;
  await converge(game, ann, bob);
  assert.deepEqual([snapshots, game.errors], [[], []]);
});

test('after a drop, requests are DISCONNECTED, and the same view follows again', async (t) => {
  const game = defineGame(t);
  const [ann, bob] = [await game.join(), await game.join()];
  game.room.clients[0].ref.terminate();
  assert.equal((await ann.send('count.roll')).code, 'DISCONNECTED');
  assert.equal((await ann.send('count.roll')).code, 'DISCONNECTED');
  await bob.send('count.add', { amount: 1 });

  const room = await game.client.reconnect(ann.room.reconnectionToken);
  const follower = await followRoom(room, ann.view);
  assert.equal(totalOf(ann), 1);
  ann.world.emit('count.add', { amount: 2 });
  await follower.send('count.add', { amount: 4 });
  assert.equal(totalOf(ann), 7);
  await room.leave();
});

test('a closed follower neither sends nor replays', async (t) => {
  const game = defineGame(t);
  const [ann, bob] = [await game.join(), await game.join()];
  const logs = tap(ann, 'log');
  ann.follower.close();
  ann.world.emit('count.add', { amount: 10 });
  await bob.send('count.add', { amount: 1 });
  await until(() => logs.length > 0);
  assert.deepEqual([totalOf(game), totalOf(ann)], [1, 0]);
});

test('followRoom rejects for another game, and for a world in place of a view', async (t) => {
  const room = await defineGame(t).enter();
  const other = defineSchema({ resources: { Count: { total: 'string' } } });
  await assert.rejects(followRoom(room, createWorld({ schema })), /RegenerativeSimulation/);
  const view = new RegenerativeSimulation(createWorld({ schema: other }));
  await assert.rejects(followRoom(room, view), { name: 'TickwireError', message: /Count|Notes/ });
  await room.leave();
});
