// The ticks that have run and are not yet confirmed: running them, and on a wrong guess, rewinding.
import {
  type Checkpoint,
  contentsOf,
  forgetEra,
  rewind,
  takeCheckpoint,
} from '../runtime/checkpoint.js';
import type { Core } from '../runtime/core.js';
import type { Rerun } from './audience.js';
import { areEqual } from './bytes.js';
import { comparedOf, type Digests, type Fields, wholeOf } from './fields.js';
import type { History } from './history.js';
import type { Ledger } from './ledger.js';
import type { Desync } from './options.js';
import type { Rules } from './rules.js';
import type { Turn } from './turn.js';

/** What a timeline is to run. */
export interface Inputs {
  /** The last tick for which every player's requests are in. */
  readonly known: number;
  /** For a tick that is not settled, the best guess. */
  guess(tick: number): Turn;
}

/**
 * A frame with a digest is followed by one with a checkpoint. So the first always has one, as the
 * tick before it is confirmed.
 */
interface Frame {
  /** Absent if its run was cut short. */
  turn?: Turn;
  before?: Checkpoint;
  digests?: Digests;
}

/**
 * While corrections come within this many ticks of each other, a guessed tick is sure to be run
 * again, and gets no checkpoint and no digest. Once they stop, one more rerun makes up for that.
 */
const STREAK = 4;

interface Parts {
  core: Core;
  rules: Rules;
  fields: Fields;
  history: History;
  ledger: Ledger;
  /** Is given the first difference between two runs of a tick. Without it, each runs once. */
  selfCheck: ((desync: Desync) => void) | undefined;
}

export class Timeline {
  /** How many ticks the last update ran again for a wrong guess. */
  depth = 0;
  private readonly start: Checkpoint;
  private readonly frames: Frame[] = [];
  private readonly spare: Checkpoint[] = [];
  /** The tick before the first frame. */
  private base = 0;
  private correctedAt = -Infinity;

  constructor(private readonly parts: Parts) {
    this.start = parts.rules.during(() => takeCheckpoint(parts.core));
    forgetEra(this.start);
  }

  get present(): number {
    return this.base + this.frames.length;
  }

  /** Whether `update` would do anything. */
  isDue(inputs: Inputs, target: number): boolean {
    const { confirmed, settled } = this.parts.history;
    this.depth = 0;
    return (
      target > this.present ||
      confirmed < this.base ||
      (settled > this.base && this.frames.length > 0) ||
      this.findWrong(inputs) >= 0
    );
  }

  /** Mends the ticks that have run, runs on to `target`, and confirms what it can. */
  update(inputs: Inputs, target: number): Rerun | undefined {
    const { history } = this.parts;
    const { frames } = this;
    const restart = history.confirmed < this.base ? this.restart() : undefined;
    const wrong = this.findWrong(inputs);
    const isLean = wrong >= 0 && this.present - this.correctedAt <= STREAK;
    const unchecked = frames.findIndex(
      (frame, i) => i === wrong || (!frame.digests && this.base + i < history.settled),
    );
    const from = frames.findLastIndex((frame, i) => frame.before && i <= unchecked);
    const rerun: Rerun | undefined =
      from < 0 ? undefined : { era: this.goBack(from), outcome: wrong < 0 ? 'same' : 'corrected' };
    if (wrong >= 0) [this.depth, this.correctedAt] = [frames.length - wrong, this.present];
    const last = Math.max(this.present, restart ? 0 : target);
    for (let tick = rerun ? this.base + from + 1 : this.present + 1; tick <= last; tick++) {
      this.run(tick, inputs, isLean ? inputs.known : Infinity);
    }
    while (frames.length > 0 && this.base < history.settled) this.confirm(frames.shift()!);
    return restart ?? rerun;
  }

  private turnAt(tick: number, inputs: Inputs): Turn {
    const { history } = this.parts;
    return tick <= history.settled ? history.turnAt(tick) : inputs.guess(tick);
  }

  private findWrong(inputs: Inputs): number {
    return this.frames.findIndex(
      ({ turn }, i) => !turn || !areEqual(turn, this.turnAt(this.base + i + 1, inputs)),
    );
  }

  private goBack(index: number) {
    const { core, ledger } = this.parts;
    const before = this.frames[index].before!;
    rewind(core, before, true);
    ledger.undo(this.base + index + 1);
    this.frames.slice(index + 1).forEach((frame) => this.empty(frame));
    return contentsOf(before).era;
  }

  /** A tick after `lastChecked` gets no digest. */
  private run(tick: number, inputs: Inputs, lastChecked: number): void {
    const { core, rules, fields, history, ledger, selfCheck } = this.parts;
    const isNew = tick > this.present;
    const frame = isNew ? {} : this.frames[tick - this.base - 1];
    const turn = this.turnAt(tick, inputs);
    if ((tick > history.settled && tick <= lastChecked + 1) || (isNew && selfCheck))
      frame.before ??= takeCheckpoint(core, this.spare.pop());
    if (isNew) this.frames.push(frame);
    frame.turn = frame.digests = undefined;
    if (isNew && selfCheck) this.rehearse(turn, frame);
    ledger.tick = tick;
    rules.run(turn);
    const rehearsed = frame.digests as Digests | undefined;
    frame.turn = turn;
    frame.digests = tick <= lastChecked || rehearsed ? fields.digest() : undefined;
    if (rehearsed && !areEqual(rehearsed, frame.digests!))
      selfCheck!({ tick, ...fields.compare(frame.digests!, rehearsed) });
  }

  private rehearse(turn: Turn, frame: Frame): void {
    const { core, rules, fields, ledger } = this.parts;
    ledger.tick = 0;
    rules.run(turn);
    frame.digests = fields.digest();
    rewind(core, frame.before!, true);
  }

  private confirm(frame: Frame): void {
    const { fields, history } = this.parts;
    history.confirm(wholeOf(frame.digests!), comparedOf(frame.digests!));
    fields.keep(++this.base, frame.digests!);
    this.empty(frame);
  }

  private empty(frame: Frame): void {
    if (frame.before) {
      forgetEra(frame.before);
      this.spare.push(frame.before);
    }
    frame.turn = frame.before = frame.digests = undefined;
  }

  /** Confirmed ticks have been cut from the history. Runs those that are left again, unheard. */
  private restart(): Rerun {
    const { core, rules, history, ledger } = this.parts;
    rewind(core, this.start, true);
    ledger.undo(0);
    ledger.tick = 0;
    this.frames.splice(0).forEach((frame) => this.empty(frame));
    for (let tick = 1; tick <= history.confirmed; tick++) rules.run(history.turnAt(tick));
    this.base = history.confirmed;
    return { era: contentsOf(this.start).era, outcome: 'replaced' };
  }
}
