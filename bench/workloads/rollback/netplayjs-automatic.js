// An object for each unit, and the serializer that netplayjs comes with.
import { start, STEP } from '../arena/arena.js';
import { NetplayState } from './build/bundled.js';
import { host, wrap } from './netplayjs-host.js';

class Game extends NetplayState {
  constructor({ units }) {
    super();
    this.units = Array.from({ length: units }, (_, i) => {
      const { Position, Velocity } = start(i);
      return { x: Position.x, y: Position.y, vx: Velocity.x, vy: Velocity.y };
    });
  }

  tick(inputs) {
    for (const { order } of inputs.values()) {
      if (order) Object.assign(this.units[order.unit], { vx: order.x, vy: order.y });
    }
    for (const unit of this.units) {
      unit.x = wrap(unit.x + unit.vx * STEP);
      unit.y = wrap(unit.y + unit.vy * STEP);
    }
  }

  positions() {
    return this.units.map(({ x, y }) => [x, y]);
  }
}

export const setUp = (options) => host(new Game(options), options);
