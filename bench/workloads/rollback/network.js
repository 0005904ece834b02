// Peers on a simulated network, whose time is counted in frames.
import { RollbackSimulation } from 'tickwire/rollback';

export class Network {
  frame = 0;
  peers = new Map();
  #landing = new Map();
  #seed = 1;

  /** `lag` and `jitter` are one way, in frames. `loss` is a share of the packets. */
  constructor({ lag, jitter = 0, loss = 0 }) {
    Object.assign(this, { lag, jitter, loss });
  }

  /** Adds a player by number, or a spectator by name. `sent` is by receiver. */
  join(id, world, options) {
    const peer = { world, sent: new Map(), inbox: [] };
    peer.game = new RollbackSimulation(world, {
      ...options,
      player: typeof id === 'number' ? id : undefined,
      send: (to, bytes) => this.#send(id, to, bytes),
      onDesync: (desync) => (peer.desync = desync),
    });
    this.peers.set(id, peer);
    return peer;
  }

  /** Starts a frame, by putting the packets that land in it into each peer's `inbox`. */
  deliver() {
    for (const peer of this.peers.values()) peer.inbox = [];
    for (const packet of this.#landing.get(++this.frame) ?? [])
      this.peers.get(packet.to)?.inbox.push(packet);
    this.#landing.delete(this.frame);
  }

  #send(from, to, bytes) {
    const { sent } = this.peers.get(from);
    const total = sent.get(to) ?? { packets: 0, bytes: 0 };
    sent.set(to, { packets: total.packets + 1, bytes: total.bytes + bytes.length });
    if (this.#random() < this.loss) return;
    const due = this.frame + this.lag + Math.round(this.#random() * this.jitter);
    if (!this.#landing.has(due)) this.#landing.set(due, []);
    this.#landing.get(due).push({ from, to, bytes });
  }

  #random() {
    this.#seed = (this.#seed * 48271) % 0x7fffffff;
    return this.#seed / 0x7fffffff;
  }
}

/** One peer's frame. */
export function playFrame({ game, world, desync }, packets) {
  if (desync) throw new Error(`The peers differ: ${JSON.stringify(desync)}`);
  for (const { from, bytes } of packets) game.receive(from, bytes);
  game.advance(world.step);
}
