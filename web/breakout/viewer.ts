// Plays a recording on the game's own world, so the renderer and the HUD need know nothing of it.
import { Playback } from 'tickwire/sim';
import { type Breakout, type BreakoutSchema, createBreakout } from './world.js';

const TICKS_PER_SECOND = 60;
const MOST_TICKS_PER_FRAME = 8;

export function clockTime(ticks: number): string {
  const seconds = Math.floor(ticks / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** Tries a file on a spare world. Throws if it is unusable; returns the time if it goes astray. */
export function checkReplay(recording: Uint8Array): string | undefined {
  const playback = new Playback(createBreakout(0), recording);
  if (playback.world.query({ required: ['Paddle'] }).size === 0) {
    throw new Error('It is from another game.');
  }
  const difference = playback.verify();
  return difference && clockTime(difference.tick - playback.firstTick);
}

export class Viewer {
  private readonly playback: Playback<BreakoutSchema>;
  private readonly scrubber: HTMLInputElement;
  private readonly toggle: HTMLButtonElement;
  private playing = true;
  /** How far time has come toward the next tick. */
  private owed = 0;

  constructor(
    world: Breakout,
    recording: Uint8Array,
    private readonly root: HTMLElement,
  ) {
    const playback = (this.playback = new Playback(world, recording));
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
    root.classList.add('watching');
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

  close(): void {
    this.playback.close();
    this.root.classList.remove('watching');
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
