// Moves a playback by checkpoints, which unlike snapshots hold what C keeps for itself.
import { type Checkpoint, contentsOf, rewind, takeCheckpoint } from '../runtime/checkpoint.js';
import type { Core } from '../runtime/core.js';

const LEAST_SPACING = 256;
const MOST_CHECKPOINTS = 32;
const MOST_BYTES = 256 * 2 ** 20;

/** As in src/sim/sim.h. */
const [UNTIL_DIFFERENT, THEN_ANNOUNCE] = [1, 2];

/** What a seeker needs to know of its playback. */
interface Position {
  readonly firstTick: number;
  readonly lastTick: number;
  readonly tick: number;
  readonly difference: object | undefined;
}

export class Seeker {
  /** In order of their ticks, which are `spacing` apart. */
  private readonly checkpoints: Checkpoint[] = [];
  private readonly spacing: number;

  /** The playback must be at its start. */
  constructor(
    private readonly core: Core,
    private readonly playback: Position,
  ) {
    this.checkpoints.push(takeCheckpoint(core));
    const size = contentsOf(this.checkpoints[0]).memory.byteLength;
    const count = Math.min(MOST_CHECKPOINTS, MOST_BYTES / size);
    this.spacing = LEAST_SPACING + Math.floor((playback.lastTick - playback.firstTick) / count);
  }

  /** Call this after each tick that is played in another way. */
  passed(): void {
    const { playback } = this;
    if (playback.tick !== this.tickOf(this.checkpoints.length) || playback.difference) return;
    this.checkpoints.push(takeCheckpoint(this.core));
  }

  /** With `afresh`, it does not play on from the present state. */
  seek(tick: number, afresh: boolean): void {
    const { firstTick, tick: now } = this.playback;
    const index = Math.min(
      Math.floor((tick - firstTick) / this.spacing),
      this.checkpoints.length - 1,
    );
    const isNearer = !afresh && now <= tick && now >= this.tickOf(index);
    this.playOn(isNearer ? undefined : index, tick, 0);
  }

  verify(): void {
    this.playOn(0, this.playback.lastTick, UNTIL_DIFFERENT);
  }

  private tickOf(index: number): number {
    return this.playback.firstTick + index * this.spacing;
  }

  private playOn(from: number | undefined, tick: number, options: number): void {
    const { core, playback } = this;
    const start = from === undefined ? undefined : this.checkpoints[from];
    const revive = () => start && core.observers.revive(contentsOf(start).era);
    if (start) rewind(core, start, true);
    revive();
    while (playback.tick < tick && !(options && playback.difference)) {
      const next = this.tickOf(this.checkpoints.length);
      const stop = next > playback.tick ? Math.min(next, tick) : tick;
      if (!core.api.skip_playback(stop, options)) return;
      this.passed();
    }
    revive();
    core.api.skip_playback(playback.tick, THEN_ANNOUNCE);
  }
}
