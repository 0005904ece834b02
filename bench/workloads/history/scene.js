import { createWorld, defineSchema, System } from 'tickwire';
import { ENTITIES, start, STEP } from '../arena/arena.js';

const vector = { x: 'f32', y: 'f32' };
const schema = defineSchema({
  components: { Position: vector, Velocity: vector, Health: { hp: 'i32' } },
});

export const BYTES_PER_ENTITY = 20;

class Movement extends System {
  constructor() {
    super({ name: 'movement', query: { required: ['Position', 'Velocity'] } });
  }

  onUpdate(dt) {
    this.entities.chunks(({ count, Position, Velocity }) => {
      const { x, y } = Position;
      const { x: vx, y: vy } = Velocity;
      for (let i = 0; i < count; i++) {
        x[i] += vx[i] * dt;
        y[i] += vy[i] * dt;
      }
    });
  }
}

/** A world whose entities have moved for one tick. */
export function createScene(memory) {
  const world = createWorld({ schema, memory, step: STEP, systems: [new Movement()] });
  for (let i = 0; i < ENTITIES; i++) world.spawn(start(i));
  world.tick();
  return world;
}
