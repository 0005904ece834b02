// Packets that are damaged, forged or random.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PacketFormat } from '../../../dist/rollback/packet.js';
import { checksum } from '../../../dist/sim/files/checksum.js';
import { Brawl } from '../support/brawl.js';
import { randomOf } from '../support/network.js';
import { testSeed, testSeeds } from '../support/seeds.js';

const SEEDS = testSeeds(6);
const FAIR = { lag: 0.04, jitter: 0.03, loss: 0.1 };
const EDGES = [0, 1, 2, 63, 64, 127, 128, 255];

/** A match in which the packets of every kind are noted. */
function tapped(seed, options = {}) {
  const brawl = new Brawl(3, { seed, ...FAIR }, options);
  const { send } = brawl;
  brawl.packets = [];
  brawl.send = (from, to, bytes) => {
    brawl.packets.push({ from, to, bytes });
    send.call(brawl, from, to, bytes);
  };
  brawl.enter('watcher');
  return brawl;
}

function mutated(bytes, random) {
  const draw = (count) => Math.floor(random() * count);
  const copy = [...bytes];
  for (let edits = 1 + draw(3); edits > 0; edits--) {
    const at = 4 + draw(copy.length - 4);
    [
      () => (copy[at] ^= 1 << draw(8)),
      () => (copy[at] = EDGES[draw(EDGES.length)]),
      () => copy.splice(at, 1, 255, 255, 255, 255, draw(16)),
      () => copy.splice(at, draw(8)),
      () => copy.splice(at, 0, ...Array.from({ length: draw(40) }, () => draw(256))),
      () => copy.splice(at),
    ][draw(6)]();
  }
  return Uint8Array.from(copy);
}

const wordOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset);

/** Gives a mutated packet the checksum that its sender would have. */
function forged(original, random) {
  const key = wordOf(original).getUint32(0, true) ^ checksum(original.subarray(4));
  const bytes = mutated(original, random);
  wordOf(bytes).setUint32(0, key ^ checksum(bytes.subarray(4)), true);
  return bytes;
}

test('damaged packets, and those of no match, change nothing', () => {
  const brawl = tapped(1);
  const random = randomOf(1);
  for (let frame = 0; frame < 300; frame++) {
    brawl.frame();
    for (const { from, to, bytes } of brawl.packets.splice(0)) {
      const { game } = brawl.peers.get(to);
      game.receive(from, mutated(bytes, random));
      game.receive(
        from,
        Uint8Array.from({ length: random() * 60 }, () => random() * 256),
      );
      game.receive(to, bytes);
    }
  }
  brawl.players[0].game.receive(1, new Uint8Array(2 ** 26));
  assert.ok(brawl.players[0].game.confirmedTick > 200);
  brawl.assertAgreement();
});

test('a socket may use its buffer again, and give a Buffer or an ArrayBuffer', () => {
  const brawl = new Brawl(2, FAIR);
  for (const { id, game } of brawl.players) {
    const receive = game.receive.bind(game);
    game.receive = (from, bytes) => {
      const buffer = id ? Buffer.from(bytes) : bytes.slice();
      receive(from, id ? buffer : buffer.buffer);
      buffer.fill(7);
    };
  }
  brawl.run(200);
  brawl.assertAgreement();
});

test('spectators, whatever they send and however many, do not touch the players', () => {
  const brawl = tapped(2);
  const random = randomOf(2);
  for (let frame = 0; frame < 300; frame++) {
    brawl.frame();
    for (const { to, bytes } of brawl.packets
      .splice(0)
      .filter(({ to }) => typeof to === 'number')) {
      const name = random() < 0.5 ? 'rogue' : `rogue ${frame % 100}`;
      brawl.peers.get(to).game.receive(name, random() < 0.5 ? bytes : forged(bytes, random));
    }
  }
  brawl.packets.length = 0;
  brawl.run(10);
  const answered = new Set(brawl.packets.filter(({ from }) => from === 0).map(({ to }) => to));
  assert.ok(answered.size > 20 && answered.size <= 2 + 32, `${answered.size} were answered`);
  assert.ok(brawl.players[0].game.confirmedTick > 200);
  brawl.assertAgreement();
});

for (const seed of SEEDS) {
  test(`forged packets of players are used or dropped, within the limits (seed ${seed})`, () => {
    // A forged packet may pass for the greeting of a player who has another build.
    const brawl = tapped(seed, { timeoutSeconds: 0.5, onMismatch() {} });
    const random = randomOf(seed);
    const idle = () => {};
    for (let frame = 0; frame < 500; frame++) {
      // A sleeper brings proposals, lineups and history into the traffic.
      brawl.players[2].asleep = frame > 60 && frame < 140;
      for (const peer of brawl.players)
        peer.act = peer.game.waiting ? idle : () => brawl.play(peer);
      const before = [...brawl.peers.values()].map(({ world }) => world.tickCount);
      brawl.frame();
      [...brawl.peers.values()].forEach(({ world, game }, i) => {
        assert.ok(world.tickCount - before[i] <= 240);
        assert.ok(world.tickCount - game.confirmedTick <= 8 || game.catchingUp);
      });
      const packets = brawl.packets.splice(0);
      assert.ok(packets.length < 200 && packets.every(({ bytes }) => bytes.length <= 1200));
      for (const { from, to, bytes } of frame > 40 * (seed % 6) ? packets : []) {
        for (let i = 0; i < 3; i++) brawl.peers.get(to).game.receive(from, forged(bytes, random));
      }
    }
    assert.deepEqual(brawl.errors, []);
  });
}

test('the parser gives nothing, or a packet that it would write the same', () => {
  const random = randomOf(testSeed(3));
  const format = new PacketFormat(3, [1, 2, 3, 4, 5]);
  const ask = { of: 'digests', tick: 90, offset: 960 };
  const whole = format.write({
    ...{ lineupId: 7, stamp: 9, tick: 100, lead: -2, confirmed: 95, echo: 3, need: 70_000 },
    have: [99, 102, 98],
    blocks: { first: 100, blocks: [[], [Uint8Array.of(0, 1), new Uint8Array(70)]] },
    check: { tick: 94, value: 2 ** 32 - 1 },
    chunk: { offset: 5, bytes: Uint8Array.of(1, 2) },
    proposal: { leaving: 1, joining: 4 },
    lineup: { epoch: 1, parent: 8, tick: 80, active: 6, joined: 4, cuts: [[0, 75]] },
    wantsIn: true,
    ask,
    answer: { ...ask, bytes: new Uint8Array(16) },
  });
  let read = 0;
  for (let i = 0; i < 3000 * SEEDS.length; i++) {
    const packet = format.read(forged(whole, random));
    if (!packet || Array.isArray(packet)) continue;
    assert.deepEqual(format.read(format.write(packet)), packet);
    read++;
  }
  assert.ok(read > 100, `only ${read} were read`);
});
