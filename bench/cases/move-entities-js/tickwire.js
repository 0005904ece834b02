import { createWorld, defineSchema, System } from 'tickwire';
import { STEP } from '../../workloads/moving/moving.js';
import { sideOf } from '../../workloads/moving/tickwire-side.js';

const vector = { x: 'f32', y: 'f32' };
const schema = defineSchema({ components: { Position: vector, Velocity: vector } });

class Movement extends System {
  onUpdate(dt) {
    this.entities.chunks(({ count, Position: { x, y }, Velocity: { x: vx, y: vy } }) => {
      for (let i = 0; i < count; i++) {
        x[i] += vx[i] * dt;
        y[i] += vy[i] * dt;
      }
    });
  }
}

const systems = [new Movement({ name: 'movement', query: { required: ['Position', 'Velocity'] } })];
export const { run, result } = sideOf(createWorld({ schema, systems, step: STEP }));
