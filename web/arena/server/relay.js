// Passes packets between the peers of one match. It holds no game, and never looks inside them.
// A client sends bytes under the number of the peer they are for, and they arrive under its own.
import { Room } from '@colyseus/core';
import { holdSeat } from '../../rooms/hold-seat.js';

const PLAYERS = [0, 1];
const MAX_PACKET_BYTES = 1200;
const MAX_PACKETS_A_SECOND = 500; // from one peer to another
const MAX_UNSENT_BYTES = 256 * 1024; // to a client that has stopped reading
const NOT_A_PACKET = 4400;

export class RelayRoom extends Room {
  maxClients = 16;
  /** The session of each peer, by its number. Those after the players' are spectators. */
  sessions = new Map();
  nextSpectator = PLAYERS.length;
  /** How many packets have gone each way in this second. */
  traffic = new Map();

  async onCreate() {
    this.onMessage('*', (client, to, bytes) => this.relay(client, to, bytes));
    // A client can name Colyseus's own fallback, which may throw and so end the process.
    this.onMessage('__no_message_handler', (client) => client.leave(NOT_A_PACKET));
    this.clock.setInterval(() => this.traffic.clear(), 1000);
    await this.setPrivate(); // only its link leads here
  }

  /** A match copes with loss, so a packet that cannot go now is dropped. */
  relay(client, to, bytes) {
    const isPacket = bytes instanceof Uint8Array && bytes.length <= MAX_PACKET_BYTES;
    if (!isPacket || !Number.isInteger(to)) return client.leave(NOT_A_PACKET);
    const from = this.peerOf(client);
    const target = this.clientOf(to);
    if (!target || to === from || !(PLAYERS.includes(from) || PLAYERS.includes(to))) return;

    const route = `${from}>${to}`;
    const count = (this.traffic.get(route) ?? 0) + 1;
    this.traffic.set(route, count);
    if (count > MAX_PACKETS_A_SECOND || target.ref.bufferedAmount > MAX_UNSENT_BYTES) return;
    target.sendBytes(from, bytes);
  }

  onJoin(client) {
    const peer = PLAYERS.find((player) => !this.sessions.has(player)) ?? this.nextSpectator++;
    this.sessions.set(peer, client.sessionId);
    this.sendSeats();
  }

  async onLeave(client, consented) {
    const peer = this.peerOf(client);
    const mayReturn = PLAYERS.includes(peer) && !consented;
    if (mayReturn) this.sendSeats();
    if (!mayReturn || !(await holdSeat(this, client))) this.sessions.delete(peer);
    this.sendSeats();
  }

  peerOf({ sessionId }) {
    return [...this.sessions].find(([, session]) => session === sessionId)?.[0];
  }

  clientOf(peer) {
    return this.clients.getById(this.sessions.get(peer));
  }

  sendSeats() {
    const seats = PLAYERS.map((player) => {
      if (!this.sessions.has(player)) return 'free';
      return this.clientOf(player) ? 'here' : 'away';
    });
    for (const client of this.clients) {
      const peer = this.peerOf(client);
      client.send('seats', PLAYERS.includes(peer) ? { seats, player: peer } : { seats });
    }
  }
}
