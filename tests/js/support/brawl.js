// Matches of fixtures/brawl.c on a simulated network, and the straight run that they must equal.
import assert from 'node:assert/strict';
import { GenerativeSimulation, Playback } from 'tickwire/sim';
import { loadModule, toolchains } from './modules.js';
import { Network } from './network.js';
import { fixture } from './suites.js';

export const REQUESTS = ['stick.move', 'gun.fire', 'chat.say'];
const builds = await Promise.all(toolchains.map((each) => loadModule(fixture('brawl.c'), each)));

export class Brawl extends Network {
  errors = [];

  /** `options` are for every peer's match. The peers' toolchains alternate. */
  constructor(players, conditions, options) {
    super(conditions);
    this.options = { players, requests: REQUESTS, ...options };
    this.players = Array.from({ length: players }, (_, player) => this.enter(player));
  }

  createWorld(options, build = 0) {
    const onError = (error) => this.errors.push(error);
    return builds[build % 2].createWorld({ seed: 7, memory: 8 << 20, onError, ...options });
  }

  /** Adds a peer that notes the fate of every event, and plays at random if it is a player. */
  enter(id, options, world = this.createWorld({}, typeof id === 'number' ? id : 0)) {
    const peer = this.join(id, world, { ...this.options, ...options });
    Object.assign(peer, {
      sent: [],
      confirmed: [],
      open: new Set(),
      predictions: [],
      heard: [],
      cancels: 0,
    });
    peer.game.on('*', {
      predicted(event) {
        assert.ok(!peer.open.has(event));
        peer.open.add(event);
        peer.predictions.push([event.type, event.data]);
      },
      confirmed(event) {
        assert.ok(peer.open.delete(event));
        peer.confirmed.push({ ...event });
      },
      cancelled(event) {
        assert.ok(peer.open.delete(event));
        peer.cancels++;
      },
    });
    world.listen(
      '*',
      ({ type, data }) => type === 'world.restored' || peer.heard.push([type, data]),
    );
    if (typeof id === 'number') peer.act = () => this.play(peer);
    return peer;
  }

  play({ world, sent }) {
    const draw = (count) => Math.floor(this.random() * count);
    const emit = (type, data) => sent.push([type, data]) && world.emit(type, data);
    if (draw(6) === 0) emit('stick.move', { x: draw(3) - 1, y: draw(3) - 1 });
    if (draw(8) === 0) emit('gun.fire', {});
    if (draw(100) === 0) emit('chat.say', { text: 'é'.repeat(draw(200)) });
  }

  /** Runs the requests that a peer has confirmed in a world with no match. */
  runStraight({ confirmed, game }) {
    const world = this.createWorld();
    const simulation = new GenerativeSimulation(world);
    const [events, hashes] = [[], [world.hash()]];
    const notice = (type, data) => (
      events.push({ type, data, tick: world.tickCount, sender: undefined }),
      world.emit(type, data)
    );
    world.listen('*', ({ type, data }) => {
      if (!type.startsWith('player.'))
        events.push({ type, data, tick: world.tickCount, sender: world.currentEvent.sender });
    });
    const byTick = confirmed.filter(
      ({ type }) => REQUESTS.includes(type) || type.startsWith('player.'),
    );
    for (let at = 0; world.tickCount < game.confirmedTick; hashes.push(world.hash())) {
      for (; byTick[at]?.tick === world.tickCount; at++) {
        const { type, data, sender } = byTick[at];
        if (sender === undefined) notice(type, data);
        else simulation.input(type, data, { player: sender });
      }
      simulation.tick();
    }
    return { events, hashes };
  }

  /** Every peer has confirmed the events and the states of one straight run, and raised no alarm. */
  assertAgreement(peers = [...this.peers.values()]) {
    assert.deepEqual(this.errors, []);
    const farthest = peers.reduce((a, b) => (b.game.confirmedTick > a.game.confirmedTick ? b : a));
    const { events, hashes } = this.runStraight(farthest);
    assert.deepEqual(farthest.confirmed, events);
    for (const { id, game, confirmed, desyncs, heard, predictions } of peers) {
      const next = events[confirmed.length];
      assert.deepEqual(desyncs, [], `peer ${id}`);
      assert.deepEqual(confirmed, events.slice(0, confirmed.length), `peer ${id}`);
      assert.ok(!next || next.tick >= game.confirmedTick, `peer ${id} lacks an event`);
      assert.deepEqual(heard, predictions, `peer ${id}`);
      const playback = new Playback(this.createWorld(), game.recording());
      assert.equal(playback.verify(), undefined, `peer ${id}`);
      assert.equal(playback.tick, game.confirmedTick);
      assert.equal(playback.world.hash(), hashes[game.confirmedTick], `peer ${id}`);
    }
    assert.deepEqual(this.errors, []);
  }
}

/** The departures and returns that a peer has confirmed, as `-1` and `+1` for player 1. */
export const comingsOf = ({ confirmed }) =>
  confirmed
    .filter(({ type }) => type.startsWith('player.'))
    .map(({ type, data }) => (type === 'player.left' ? '-' : '+') + data.player);
