// Plays a recording on a world of its own, which the renderer and the HUD show as they do the game's.
import { Playback } from 'tickwire/sim';
import { type Breakout, type BreakoutSchema, createBreakout } from './world.js';

export const TICKS_PER_SECOND = 60;
const MOST_TICKS_PER_FRAME = 8;

export function clockTime(ticks: number): string {
  const seconds = Math.floor(ticks / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** Throws if the file is unusable. */
function open(recording: Uint8Array): Playback<BreakoutSchema> {
  const playback = new Playback(createBreakout(0), recording);
  if (playback.world.query({ required: ['Paddle'] }).size === 0) {
    throw new Error('It is from another game.');
  }
  return playback;
}

export class Viewer {
  readonly world: Breakout;
  /** The time at which the replay goes astray, if it was made with other rules. */
  readonly differsAt: string | undefined;
  private readonly playback: Playback<BreakoutSchema>;
  private readonly scrubber: HTMLInputElement;
  private readonly toggle: HTMLButtonElement;
  private playing = true;
  /** How far time has come toward the next tick. */
  private owed = 0;

  constructor(
    recording: Uint8Array,
    private readonly root: HTMLElement,
  ) {
    const playback = (this.playback = open(recording));
    const difference = playback.verify();
    playback.seek(playback.firstTick);
    this.world = playback.world;
    this.differsAt = difference && clockTime(difference.tick - playback.firstTick);

    this.scrubber = root.querySelector('#scrubber')!;
    this.scrubber.min = String(playback.firstTick);
    this.scrubber.max = String(playback.lastTick);
    this.scrubber.oninput = () => {
      this.playing = false;
      playback.seek(this.scrubber.valueAsNumber);
      this.show();
    };
    this.toggle = root.querySelector('#toggle')!;
    this.toggle.onclick = () => {
      if (playback.tick === playback.lastTick) playback.seek(playback.firstTick);
      this.playing = !this.playing;
      this.show();
    };
    this.show();
  }

  advance(seconds: number): { alpha: number } {
    if (!this.playing) return { alpha: 1 };
    this.owed = Math.min(this.owed + seconds * TICKS_PER_SECOND, MOST_TICKS_PER_FRAME);
    for (; this.owed >= 1; this.owed--) this.playback.step();
    this.playing = this.playback.tick < this.playback.lastTick;
    this.show();
    return { alpha: this.owed };
  }

  private show(): void {
    const { tick, firstTick, lastTick } = this.playback;
    const time = `${clockTime(tick - firstTick)} / ${clockTime(lastTick - firstTick)}`;
    const label = this.playing ? 'Pause' : 'Play';
    this.scrubber.valueAsNumber = tick;
    this.scrubber.ariaValueText = time;
    this.root.querySelector('#time')!.textContent = time;
    if (this.toggle.textContent !== label) this.toggle.textContent = label;
  }
}
