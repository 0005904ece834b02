import { checkInteger } from '../runtime/arguments.js';
import { readName } from '../runtime/heap.js';
import type { Entity, Schema } from '../runtime/schema.js';
import type { Bytes } from '../runtime/state.js';
import type { World } from '../runtime/world.js';
import { Driver, startOf } from './driver.js';
import { Seeker } from './seeker.js';

/** Where a playback first left its recording. The rest is known if just one thing differs. */
export interface Difference {
  /** The first tick that did not end as recorded. */
  tick: number;
  /** The entity that differs. Absent for a resource. */
  entity?: Entity;
  /** The component or resource that differs. */
  component?: string;
  /** The field that differs. Absent if the component is missing or extra. */
  field?: string;
}

/**
 * Plays a recording, and checks that each tick ends as it did: state + inputs = next state. Until
 * it is closed, the world ignores outside emits, and its `tick` and `advance` throw `READ_ONLY`.
 */
export class Playback<S extends Schema = Schema> extends Driver<S> {
  /** The tick count at the start of the recording. */
  readonly firstTick: number;
  /** The last tick of the recording. */
  readonly lastTick: number;
  /** Absent where checkpoints cannot serve, and C seeks by snapshots. */
  private seeker: Seeker | undefined;
  private hasMoved = false;
  /** A move has thrown, and may have left out some of what it was to play. */
  private isAstray = false;
  /** A rewind takes back C's own note of the first difference. */
  private earlier: Difference | undefined;

  /**
   * Checks the recording, and restores its start. The world needs the same rules and `step`.
   *
   * @throws `SCHEMA_MISMATCH` if the file has a type, field or step that the world does not.
   */
  constructor(world: World<S>, recording: Bytes) {
    super(world, startOf('Playback', recording));
    [, this.firstTick, this.lastTick] = this.status();
    this.findSeeker();
  }

  /** The last tick that has been played. */
  get tick(): number {
    return this.status()[0];
  }

  /** The first difference that has been seen so far. */
  get difference(): Difference | undefined {
    if (this.earlier && this.core) return { ...this.earlier };
    const [, , , found, tick, entity, component, field] = this.status();
    const { heap } = this.core;
    // The rest of that word is padding.
    if (!(found & 0xff)) return undefined;
    const difference: Difference = { tick };
    if (entity) difference.entity = entity;
    if (component) difference.component = readName(heap, component);
    if (field) difference.field = readName(heap, field);
    return difference;
  }

  /** Emits the next tick's inputs and runs it. Returns false if there was none. */
  step(): boolean {
    return this.move((seeker) => {
      const stepped = this.core.api.step_playback() === 1;
      if (!this.isAstray) seeker?.passed();
      return stepped;
    });
  }

  /**
   * Goes to the end of a tick, either way. Outside code hears only `world.restored` and latest
   * payloads.
   *
   * @throws `INVALID_ARGUMENT` unless the tick is from `firstTick` to `lastTick`.
   */
  seek(tick: number): void {
    checkInteger('The tick to seek', tick, this.firstTick, this.lastTick);
    this.move((seeker) => {
      this.earlier = this.difference;
      if (seeker) seeker.seek(tick, this.isAstray);
      else this.core.api.seek(tick);
    });
    this.isAstray = false;
  }

  /** Plays from the start, and stops at the first difference. Returns it, if there is one. */
  verify(): Difference | undefined {
    this.move((seeker) => {
      this.earlier = undefined;
      if (seeker) seeker.verify();
      else this.core.api.verify();
    });
    this.isAstray = false;
    return this.difference;
  }

  /** Checkpoints would take back what outside code has done to the rules since the first move. */
  private findSeeker(): void {
    const { core } = this;
    if (!core.ownsMemory || core.api.seeks_by_checkpoints()) return;
    this.seeker = undefined;
    if (this.hasMoved) return;
    core.api.seek_by_checkpoints();
    this.seeker = new Seeker(core, this);
  }

  private move<Result>(work: (seeker: Seeker | undefined) => Result): Result {
    this.findSeeker();
    this.hasMoved = true;
    try {
      return work(this.seeker);
    } catch (error) {
      this.isAstray = true;
      throw error;
    }
  }

  /** The words of a tw_playback_status. */
  private status(): number[] {
    const { core } = this;
    return core.scratch.readWords(8, (out) => core.api.playback(out));
  }
}
