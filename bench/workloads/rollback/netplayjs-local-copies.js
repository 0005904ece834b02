// The game keeps its own copies, and gives netplayjs only their numbers. No real match can do this,
// as the host's states must reach the client. It shows the cost of plain JS with no JSON or checksum.
import { Columns } from './netplayjs-columns.js';
import { host } from './netplayjs-host.js';
import { DEPTH } from './script.js';

class Game extends Columns {
  copies = Array.from({ length: 2 * DEPTH }, () => this.floats.slice());
  place = 0;

  tick(inputs) {
    super.tick(inputs);
    this.place = (this.place + 1) % this.copies.length;
  }

  serialize() {
    this.copies[this.place].set(this.floats);
    return this.place;
  }

  deserialize(place) {
    this.place = place;
    this.floats.set(this.copies[place]);
  }
}

export const setUp = (options) => host(new Game(options), options);
