// One battle: the same C rules as the local game, two seats, and any number of watchers.
import { Room } from '@colyseus/core';
import { hostRoom } from 'tickwire/colyseus';
import { holdSeat } from '../../rooms/hold-seat.js';
import { createSecretWorld } from './secret-world.js';

const SIDES = ['azure', 'ember'];

export class TacticsRoom extends Room {
  maxClients = 32;
  /** The session that holds each side. A session outlasts a dropped connection. */
  seats = new Map();

  async onCreate() {
    this.host = hostRoom(this, createSecretWorld(), {
      requests: ['unit.move', 'unit.attack', 'unit.cast', 'turn.end', 'battle.restart'],
      authorize: (client, name) => this.authorize(client, name),
    });
    await this.setPrivate(); // only its link leads here
  }

  /** A request does not say who sent it. The rules see that only the side in turn is ordered. */
  authorize(client, name) {
    const side = this.sideOf(client);
    if (!side) return 'You are only watching.';
    const { turn, winner } = this.host.world.resource('Battle');
    if (name === 'battle.restart') {
      const alone = this.seats.size === 1;
      return Boolean(winner) || alone || 'Finish this battle first.';
    }
    if (winner) return 'The battle is over.';
    return side === turn || 'It is not your turn.';
  }

  onJoin(client) {
    const side = SIDES.find((side) => !this.seats.has(side));
    if (side) this.seats.set(side, client.sessionId);
    this.sendSeats();
  }

  async onLeave(client, consented) {
    const side = this.sideOf(client);
    if (!side) return;
    this.sendSeats();
    if (consented || !(await holdSeat(this, client))) this.seats.delete(side);
    this.sendSeats();
  }

  onDispose() {
    this.host.world.dispose();
  }

  sideOf({ sessionId }) {
    return SIDES.find((side) => this.seats.get(side) === sessionId);
  }

  sendSeats() {
    const statusOf = (side) => {
      if (!this.seats.has(side)) return 'free';
      return this.clients.getById(this.seats.get(side)) ? 'here' : 'away';
    };
    const seats = { azure: statusOf('azure'), ember: statusOf('ember') };
    for (const client of this.clients)
      client.send('seats', { ...seats, yours: this.sideOf(client) });
  }
}
