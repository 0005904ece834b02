import { coreOf, type World } from '../runtime/world.js';

/** When the process has fallen further behind than this, the rest of the time is dropped. */
const MAX_TICKS_AT_ONCE = 8;

/** Counts the ticks that real time has made due, by the world's `paused` and `timeScale`. */
export class Pacer {
  readonly milliseconds: number;
  private owed = 0;
  private last = performance.now();

  constructor(private readonly world: World) {
    this.milliseconds = coreOf(world).api.step() * 1000;
  }

  takeDueTicks(): number {
    const { paused, timeScale } = this.world;
    const now = performance.now();
    const passed = paused ? 0 : ((now - this.last) / this.milliseconds) * timeScale;
    const owed = Math.min(this.owed + passed, MAX_TICKS_AT_ONCE);
    this.last = now;
    this.owed = owed % 1;
    return Math.floor(owed);
  }
}
