// Whole matches on bad networks.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { Brawl, comingsOf, REQUESTS } from '../support/brawl.js';
import { FRAME } from '../support/network.js';
import { testSeeds } from '../support/seeds.js';

const SEEDS = testSeeds(2);
const BAD = { lag: 0.1, jitter: 0.2, loss: 0.3, repeats: 0.1 };
const FAIR = { lag: 0.04, jitter: 0.02, loss: 0.05 };

const forSeeds = (title, run) => {
  for (const seed of SEEDS) test(`${title} (seed ${seed})`, () => run(seed));
};
const isPlaying = ({ game }) => !game.catchingUp && !game.waiting;

/** Runs until every peer has confirmed some more ticks than any has now. */
function playOn(brawl, ticks, peers = [...brawl.peers.values()]) {
  const goal = Math.max(...peers.map(({ game }) => game.confirmedTick)) + ticks;
  brawl.runUntil(() => peers.every(({ game }) => game.confirmedTick >= goal));
}

describe('every peer confirms a straight run', () => {
  for (const players of [2, 3, 4]) {
    forSeeds(`${players} players and a spectator, with lag, loss, repeats and drift`, (seed) => {
      const brawl = new Brawl(players, { seed, ...BAD }, { window: seed % 2 ? 40 : 8 });
      brawl.enter('watcher');
      for (const peer of brawl.peers.values()) peer.rate = 0.97 + 0.06 * brawl.random();
      playOn(brawl, 400);
      for (const peer of brawl.players) peer.act = () => {};
      playOn(brawl, 150);
      brawl.assertAgreement();
      const [{ confirmed }] = brawl.players;
      assert.deepEqual(comingsOf({ confirmed }), []);
      assert.ok(confirmed.some(({ type }) => type === 'fighter.hit'));
      for (const { id, sent, cancels } of brawl.players) {
        const own = confirmed.filter(
          ({ type, sender }) => sender === id && REQUESTS.includes(type),
        );
        assert.deepEqual(
          own.map(({ type, data }) => [type, data]),
          sent,
        );
        assert.ok(cancels > 0, 'some guess was wrong');
      }
      assert.equal(brawl.peers.get('watcher').cancels, 0);
    });
  }

  for (const [delay, window] of [
    [0, 0],
    [3, 0],
    [0, 1],
    [9, 3],
  ]) {
    test(`with a delay of ${delay} and a window of ${window}`, () => {
      const brawl = new Brawl(3, FAIR, { delay, window });
      for (let frame = 0; frame < 400; frame++) {
        brawl.frame();
        for (const { world, game } of brawl.players)
          assert.ok(world.tickCount - game.confirmedTick <= window);
      }
      assert.ok(brawl.players.every(({ game }) => game.confirmedTick > 20));
      if (window === 0) assert.ok(brawl.players.every(({ cancels }) => cancels === 0));
      brawl.assertAgreement();
    });
  }

  test('with more requests in a frame than a packet holds', () => {
    const brawl = new Brawl(2, BAD, { window: 30 });
    const texts = Array.from({ length: 40 }, (_, i) => String(i).padEnd(500, '.'));
    for (const peer of brawl.players) peer.act = () => {};
    for (const text of texts) brawl.players[1].world.emit('chat.say', { text });
    brawl.enter('watcher');
    playOn(brawl, 100);
    assert.deepEqual(
      brawl.players[0].confirmed.map(({ data }) => data.text),
      texts,
    );
    brawl.assertAgreement();
  });
});

describe('players who come and go', () => {
  for (const players of [2, 3, 4]) {
    forSeeds(`one of ${players} sleeps, is dropped at one tick by all, and returns`, (seed) => {
      const brawl = new Brawl(players, { seed, ...BAD }, { window: 30, timeoutSeconds: 2 });
      brawl.enter('watcher');
      const sleeper = brawl.players[seed % players];
      playOn(brawl, 60);
      sleeper.asleep = true;
      playOn(
        brawl,
        200,
        [...brawl.peers.values()].filter((peer) => peer !== sleeper),
      );
      sleeper.asleep = false;
      playOn(brawl, 600);
      for (const peer of brawl.peers.values()) {
        assert.deepEqual(comingsOf(peer), [`-${sleeper.id}`, `+${sleeper.id}`]);
        assert.equal(peer.game.activePlayers.length, players);
      }
      const back = sleeper.confirmed.findIndex(({ type }) => type === 'player.joined');
      assert.ok(sleeper.confirmed.slice(back).some(({ sender }) => sender === sleeper.id));
      brawl.assertAgreement();
    });

    forSeeds(`one of ${players} reloads before the time-out, and catches up`, (seed) => {
      const brawl = new Brawl(players, { seed, ...BAD }, { window: 30 });
      const id = seed % players;
      playOn(brawl, 150);
      brawl.enter(id);
      playOn(brawl, 600);
      for (const peer of brawl.peers.values())
        assert.deepEqual(comingsOf(peer), [`-${id}`, `+${id}`]);
      brawl.assertAgreement();
    });
  }

  test('a nap shorter than the time-out drops nobody, and the others wait for it', () => {
    const brawl = new Brawl(2, FAIR);
    const [awake, sleeper] = brawl.players;
    playOn(brawl, 60);
    sleeper.asleep = true;
    brawl.run(200);
    assert.ok(awake.game.waiting);
    assert.equal(awake.world.tickCount, awake.game.confirmedTick + 8);
    sleeper.asleep = false;
    playOn(brawl, 60);
    assert.deepEqual(comingsOf(awake), []);
    brawl.assertAgreement();
  });

  test('one who closes is dropped without waiting for the time-out', () => {
    const brawl = new Brawl(3, FAIR, { timeoutSeconds: 1000 });
    playOn(brawl, 60);
    const leaver = brawl.players[1];
    leaver.game.close();
    brawl.peers.delete(1);
    playOn(brawl, 60);
    assert.deepEqual(brawl.players[0].game.activePlayers, [0, 2]);
    brawl.assertAgreement(brawl.players);
  });

  forSeeds('two of four go at nearly the same time', (seed) => {
    const brawl = new Brawl(4, { seed, ...BAD }, { window: 30, timeoutSeconds: 2 });
    playOn(brawl, 60);
    brawl.peers.delete(0);
    brawl.run(Math.floor(brawl.random() * 150));
    brawl.peers.delete(2);
    playOn(brawl, 200);
    assert.deepEqual(comingsOf(brawl.players[1]).sort(), ['-0', '-2']);
    brawl.assertAgreement();
  });

  forSeeds('one of three is cut off for a while, and drops nobody', (seed) => {
    const brawl = new Brawl(3, { seed, ...FAIR }, { timeoutSeconds: 2 });
    playOn(brawl, 60);
    brawl.connects = (from, to) => from !== 0 && to !== 0;
    brawl.run(5 / FRAME);
    brawl.connects = () => true;
    playOn(brawl, 300);
    assert.deepEqual(comingsOf(brawl.players[0]), ['-0', '+0']);
    brawl.assertAgreement();
  });

  forSeeds(
    'two who have each played on alone end in one history, and the other is told',
    (seed) => {
      const brawl = new Brawl(2, { seed, ...FAIR }, { timeoutSeconds: 1 });
      const [winner, loser] = brawl.players;
      const watcher = brawl.enter('watcher');
      playOn(brawl, 60);
      brawl.connects = (from, to) => ![from, to].includes(0);
      brawl.run(4 / FRAME);
      assert.deepEqual([comingsOf(winner), comingsOf(loser)], [['-1'], ['-0']]);
      brawl.connects = () => true;
      brawl.runUntil(() => comingsOf(winner).length === 2 && isPlaying(loser));
      playOn(brawl, 200);
      brawl.assertAgreement([winner]);
      const { hashes } = brawl.runStraight(winner);
      for (const peer of [loser, watcher]) {
        assert.deepEqual(
          peer.desyncs.map(({ overruled }) => overruled),
          [true],
        );
        const since = ({ confirmed }) =>
          confirmed.slice(confirmed.findLastIndex(({ type }) => type === 'player.left'));
        assert.deepEqual(since(peer).slice(0, 100), since(winner).slice(0, 100));
      }
      assert.equal(watcher.world.hash(), hashes[watcher.world.tickCount]);
    },
  );

  forSeeds('whatever befalls four players, they end in step', (seed) => {
    const brawl = new Brawl(4, { seed, ...FAIR, loss: 0.2 }, { timeoutSeconds: 1, window: 12 });
    const draw = (count) => Math.floor(brawl.random() * count);
    brawl.enter('watcher');
    playOn(brawl, 30);
    for (let round = 0; round < 8; round++) {
      const [id, other] = [draw(4), draw(4)];
      const mishaps = [
        () => (brawl.peers.get(id).asleep = true),
        () => (brawl.connects = (from, to) => from !== id && to !== id),
        () => (brawl.connects = (from, to) => from !== id || to !== other),
        () => (brawl.connects = (from, to) => from % 2 === to % 2),
        () =>
          brawl.players.every((peer) => isPlaying(peer)) && (brawl.players[id] = brawl.enter(id)),
      ];
      mishaps[draw(mishaps.length)]();
      brawl.run(draw(200));
      if (draw(2)) continue;
      brawl.connects = () => true;
      for (const peer of brawl.players) peer.asleep = false;
    }
    brawl.connects = () => true;
    for (const peer of brawl.players) peer.asleep = false;
    brawl.run(600);
    playOn(brawl, 100);
    assert.deepEqual(brawl.errors, []);
    const recent = ({ confirmed }, tick) =>
      confirmed.filter((event) => event.tick < tick && event.tick >= tick - 50);
    const tick = Math.min(...[...brawl.peers.values()].map(({ game }) => game.confirmedTick));
    for (const peer of brawl.peers.values()) {
      assert.deepEqual(peer.game.activePlayers, [0, 1, 2, 3]);
      assert.deepEqual(
        peer.desyncs.filter(({ overruled }) => !overruled),
        [],
      );
      assert.deepEqual(recent(peer, tick).slice(-20), recent(brawl.players[0], tick).slice(-20));
    }
  });
});

describe('spectators', () => {
  forSeeds('a late one catches up, with all that C keeps for itself', (seed) => {
    const brawl = new Brawl(2, { seed, ...FAIR });
    playOn(brawl, 2000);
    Object.assign(brawl, BAD);
    const watcher = brawl.enter('watcher');
    const isOld = ({ tick }) => tick < brawl.players[0].world.tickCount - 200;
    watcher.game.on('*', {
      predicted: (event) => assert.ok(watcher.game.catchingUp || !isOld(event)),
    });
    brawl.runUntil(() => watcher.game.catchingUp);
    brawl.runUntil(() => !watcher.game.catchingUp, 600);
    playOn(brawl, 30);
    brawl.assertAgreement();
  });

  test('one that sleeps does not slow the players, and then catches up', () => {
    const brawl = new Brawl(2, { lag: 0.03 });
    const watcher = brawl.enter('watcher');
    brawl.run(60);
    watcher.asleep = true;
    const before = brawl.players[0].world.tickCount;
    brawl.run(600);
    assert.equal(brawl.players[0].world.tickCount - before, 600);
    watcher.asleep = false;
    playOn(brawl, 60);
    brawl.assertAgreement();
  });

  test('one goes on watching when its first source has gone', () => {
    const brawl = new Brawl(3, FAIR, { timeoutSeconds: 1 });
    const watcher = brawl.enter('watcher');
    for (const id of [0, 1]) {
      playOn(brawl, 60);
      brawl.peers.delete(id);
    }
    playOn(brawl, 60);
    assert.deepEqual(comingsOf(watcher), ['-0', '-1']);
    brawl.assertAgreement();
  });
});

describe('time', () => {
  test('a peer whose clock is fast slows gently, and nobody waits', () => {
    const brawl = new Brawl(2, { lag: 0.03 });
    const [fast, slow] = brawl.players;
    fast.rate = 1.04;
    brawl.run(120);
    for (let frame = 0; frame < 1200; frame++) {
      const before = fast.world.tickCount;
      brawl.frame();
      assert.ok(!fast.game.waiting && !slow.game.waiting);
      assert.ok(fast.world.tickCount - before <= 2);
      assert.ok(Math.abs(fast.world.tickCount - slow.world.tickCount) <= 4);
    }
    assert.ok(slow.world.tickCount > 1300);
  });

  test('a peer that a hiccup has left far behind soon catches up', () => {
    const brawl = new Brawl(2, { lag: 0.03 }, { window: 120 });
    const [steady, late] = brawl.players;
    brawl.run(60);
    late.asleep = true;
    brawl.run(100);
    late.asleep = false;
    brawl.run(300);
    assert.ok(Math.abs(steady.world.tickCount - late.world.tickCount) < 8);
  });

  test('the round trip and the depth of a rollback can be read', () => {
    const brawl = new Brawl(2, { lag: 0.1 }, { delay: 1, window: 20 });
    const depths = new Set();
    brawl.run(200);
    for (let frame = 0; frame < 200; frame++) {
      brawl.frame();
      depths.add(brawl.players[0].game.rollbackDepth);
    }
    assert.ok(Math.abs(brawl.players[0].game.roundTrip - 0.2) < FRAME / 2);
    assert.deepEqual([...depths].sort(), [0, 5]);
  });

  test('a request in every tick takes under 4 kB a second to each peer', () => {
    const brawl = new Brawl(2, { lag: 0.05, jitter: 0.01, loss: 0.02 });
    brawl.enter('watcher');
    for (const peer of brawl.players)
      peer.act = () => peer.world.emit('stick.move', { x: 1, y: 0 });
    brawl.run(600);
    assert.ok(brawl.traffic.size >= 4);
    for (const [route, bytes] of brawl.traffic) assert.ok(bytes < 40_000, `${route}: ${bytes}`);
  });
});

describe('the end of a match', () => {
  for (const players of [2, 3]) {
    forSeeds(
      `a spectator sees the event on which ${players} players close, and that they have gone`,
      (seed) => {
        const brawl = new Brawl(players, { seed, lag: 0.05, jitter: 0.03 }, { timeoutSeconds: 1 });
        const watcher = brawl.enter('watcher');
        for (const { id, game } of brawl.players) {
          game.on('chat.say', {
            confirmed: ({ data }) => data.text === 'over' && (game.close(), brawl.peers.delete(id)),
          });
        }
        brawl.run(100 + (seed % 60));
        brawl.players[0].world.emit('chat.say', { text: 'over' });
        brawl.run(200);
        assert.ok(watcher.confirmed.some(({ data }) => data.text === 'over'));
        assert.deepEqual([watcher.game.activePlayers, watcher.game.waiting], [[], true]);
      },
    );
  }

  for (const [gap, match] of [
    [0, undefined],
    [0, 'second'],
    [30, 'second'],
  ]) {
    test(`a rematch starts afresh, ${gap} frames apart, with ${match ? 'a new id' : 'no id'}`, () => {
      const brawl = new Brawl(2, FAIR);
      playOn(brawl, 60);
      for (const { id, game } of brawl.players) {
        game.close();
        brawl.enter(id, { match });
        brawl.run(gap);
      }
      playOn(brawl, 60);
      assert.deepEqual(comingsOf(brawl.peers.get(0)), []);
      brawl.assertAgreement();
    });
  }

  test('a returning player who finds nobody plays on alone, and the other can then return', () => {
    const brawl = new Brawl(2, FAIR, { timeoutSeconds: 0.5 });
    const [sleeper, other] = brawl.players;
    playOn(brawl, 60);
    sleeper.asleep = true;
    playOn(brawl, 60, [other]);
    brawl.enter(1);
    sleeper.asleep = false;
    playOn(brawl, 300);
    assert.deepEqual(comingsOf(sleeper), ['-1', '+1']);
    brawl.assertAgreement();
  });
});
