import { checkInteger } from '../runtime/arguments.js';
import { readName } from '../runtime/heap.js';
import type { Entity, Schema } from '../runtime/schema.js';
import type { Bytes } from '../runtime/state.js';
import type { World } from '../runtime/world.js';
import { Driver } from './driver.js';

/** Where a playback first left its recording. The rest is known if just one thing differs. */
export interface Difference {
  tick: number;
  /** Absent for a resource. */
  entity?: Entity;
  /** Or the resource. */
  component?: string;
  field?: string;
}

/** state + inputs = next state. Until it is closed, the world ignores outside emits. */
export class Playback<S extends Schema = Schema> extends Driver<S> {
  readonly firstTick: number;
  readonly lastTick: number;

  constructor(world: World<S>, recording: Bytes) {
    super(world, 'Playback', recording);
    [, this.firstTick, this.lastTick] = this.status();
  }

  /** The last tick that has been played. */
  get tick(): number {
    return this.status()[0];
  }

  /** The first difference that has been seen so far. */
  get difference(): Difference | undefined {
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
    return this.core.api.step_playback() === 1;
  }

  /** Goes to a tick, either way. Outside code hears only `world.restored` and latest payloads. */
  seek(tick: number): void {
    this.core.api.seek(checkInteger('The tick to seek', tick, this.firstTick, this.lastTick));
  }

  /** Plays from the start, and stops at the first difference. Returns it, if there is one. */
  verify(): Difference | undefined {
    this.core.api.verify();
    return this.difference;
  }

  /** The words of a tw_playback_status. */
  private status(): number[] {
    const { core } = this;
    return core.scratch.readWords(8, (out) => core.api.playback(out));
  }
}
