// A simulated network of rollback peers. All its chance comes from one seed, and its time from `frame`.
import { RollbackSimulation } from 'tickwire/rollback';

export const FRAME = 1 / 60;

/** Numbers from 0 up to 1. */
export function randomOf(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (Math.imul(state ^ (state >>> 15), 0x85ebca77) >>> 0) / 2 ** 32;
  };
}

export class Network {
  now = 0;
  peers = new Map();
  /** Whether a packet gets through at all. */
  connects = () => true;
  /** Bytes, by `from>to`. */
  traffic = new Map();
  #flying = [];

  /** `lag` and `jitter` are one way, in seconds. `loss` and `repeats` are shares of the packets. */
  constructor({ seed = 1, lag = 0, jitter = 0, loss = 0, repeats = 0 } = {}) {
    Object.assign(this, { random: randomOf(seed), lag, jitter, loss, repeats });
  }

  /**
   * Adds a player by number, or a spectator by name, in place of any that has that id. Set the
   * peer's `asleep` to stop its frames, its `rate` to make its clock drift, and `act` to play.
   */
  join(id, world, options) {
    const peer = { id, world, rate: 1, asleep: false, inbox: [], desyncs: [], act() {} };
    peer.game = new RollbackSimulation(world, {
      player: typeof id === 'number' ? id : undefined,
      send: (to, bytes) => this.send(id, to, bytes),
      onDesync: (desync) => peer.desyncs.push(desync),
      ...options,
    });
    this.peers.set(id, peer);
    return peer;
  }

  send(from, to, bytes) {
    const { random, traffic } = this;
    traffic.set(`${from}>${to}`, (traffic.get(`${from}>${to}`) ?? 0) + bytes.length);
    for (let copies = random() < this.repeats ? 2 : 1; copies > 0; copies--) {
      const due = this.now + this.lag + random() * this.jitter;
      if (random() >= this.loss && this.connects(from, to))
        this.#flying.push({ due, from, to, bytes });
    }
  }

  frame() {
    this.now += FRAME;
    const hasLanded = ({ due }) => due <= this.now + 1e-9;
    const landed = this.#flying.filter(hasLanded).sort((a, b) => a.due - b.due);
    this.#flying = this.#flying.filter((packet) => !hasLanded(packet));
    for (const packet of landed) this.peers.get(packet.to)?.inbox.push(packet);
    for (const peer of this.peers.values()) {
      peer.owed = (peer.owed ?? 0) + FRAME * peer.rate;
      if (peer.asleep) continue;
      for (const { from, bytes } of peer.inbox.splice(0)) peer.game.receive(from, bytes);
      peer.act();
      peer.game.advance(peer.owed);
      peer.owed = 0;
    }
  }

  run(frames) {
    for (let i = 0; i < frames; i++) this.frame();
  }

  runUntil(isDone, most = 6000) {
    for (let i = 0; !isDone(); i++) {
      if (i === most) throw new Error(`Not after ${most} frames: ${isDone}`);
      this.frame();
    }
  }
}
