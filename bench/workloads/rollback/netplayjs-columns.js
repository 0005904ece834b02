import { start, STEP } from '../arena/arena.js';
import { NetplayState } from './build/bundled.js';
import { wrap } from './netplayjs-host.js';

/** The game in one typed array, for a subclass to serialize. */
export class Columns extends NetplayState {
  constructor({ units }) {
    super();
    this.floats = new Float32Array(4 * units);
    [this.x, this.y, this.vx, this.vy] = [0, 1, 2, 3].map((column) =>
      this.floats.subarray(column * units, (column + 1) * units),
    );
    for (let i = 0; i < units; i++) {
      const { Position, Velocity } = start(i);
      [this.x[i], this.y[i]] = [Position.x, Position.y];
      [this.vx[i], this.vy[i]] = [Velocity.x, Velocity.y];
    }
  }

  tick(inputs) {
    const { x, y, vx, vy } = this;
    for (const { order } of inputs.values()) {
      if (!order) continue;
      vx[order.unit] = order.x;
      vy[order.unit] = order.y;
    }
    for (let i = 0; i < x.length; i++) {
      x[i] = wrap(x[i] + vx[i] * STEP);
      y[i] = wrap(y[i] + vy[i] * STEP);
    }
  }

  positions() {
    return Array.from(this.x, (x, i) => [x, this.y[i]]);
  }
}
