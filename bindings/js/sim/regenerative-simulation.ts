import { EVENTS } from '../runtime/abi.js';
import { checkFunction, checkOptions } from '../runtime/arguments.js';
import type { Core } from '../runtime/core.js';
import { EventView, PHASES } from '../runtime/event.js';
import type { Held } from '../runtime/refs.js';
import type { HeardName, RequestName, Schema } from '../runtime/schema.js';
import { isThenable } from '../runtime/slips.js';
import { type Bytes, putFile } from '../runtime/state.js';
import type { Unsubscribe } from '../runtime/subscription.js';
import type { World } from '../runtime/world.js';
import { ANIMATED_PHASES, type Animation, Cue } from './animation.js';
import { Driver, startOf } from './driver.js';
import { pendingChoice, type Waiting } from './outcome.js';

interface Animator {
  name: string;
  /** Its bit among the phases. */
  phase: number;
  run(event: Cue): unknown;
}

/** A log in C's queue. */
interface Queued extends Held {
  resolve(): void;
  reject(error: unknown): void;
}

const phaseBit = (phase: (typeof PHASES)[number]) => 1 << PHASES.indexOf(phase);

/**
 * Replays and animates the logs of a {@link GenerativeSimulation}: state + log = next state. It
 * runs no rules. Its world changes only through logs and `restore`, and other writes throw
 * `READ_ONLY`.
 */
export class RegenerativeSimulation<S extends Schema = Schema> extends Driver<S> {
  private readonly animators = new Set<Animator>();
  private readonly queue = new Set<Queued>();
  /** The event being animated, and the animations that have yet to start. */
  private stage: { cue: Cue; waiting: Animator[]; busy: boolean } | undefined;
  /** The logs that have left the queue during a step, which has yet to say whether it failed. */
  private finished: Queued[] | undefined;
  private running = false;
  private skipping = false;

  /** Takes the world over, after restoring `state`, a snapshot, if it is given. */
  constructor(world: World<S>, state?: Bytes) {
    super(world, startOf('RegenerativeSimulation', state));
  }

  /**
   * Replays a log after those given before it, and resolves at its end. It is done on return,
   * unless it waits for an animation or was given by a listener. A restore ends it early.
   *
   * @throws `REPEATED_LOG`, `MISSED_LOG` or `FOREIGN_LOG` if it does not follow from them.
   */
  replay(log: Bytes): Promise<void> {
    const { core } = this;
    const queued = { released: () => this.leave(queued) } as Queued;
    const done = new Promise<void>((resolve, reject) => Object.assign(queued, { resolve, reject }));
    core.scratch.during(() => {
      const file = putFile(core, 'A log', log);
      core.refs.lend(queued, (ref) => core.api.queue_log(file, ref));
    });
    this.queue.add(queued);
    this.run(core);
    return done;
  }

  /** True in a listener whose event comes from a log. It tells a replayed request from a new one. */
  get replaying(): boolean {
    return this.core.api.is_replaying() === 1;
  }

  /** The choice that the game waits for, as far as the logs have been replayed. */
  get waiting(): Waiting<RequestName<S>> | undefined {
    return pendingChoice(this.core) as Waiting<RequestName<S>> | undefined;
  }

  /** Animates the events of a name, and of its subtypes. Returns a function that stops that. */
  animate<Name extends HeardName<S>>(name: Name, animation: Animation<S, Name>): Unsubscribe {
    this.core.types.declared(name, EVENTS);
    checkOptions('An animation', animation, ANIMATED_PHASES);
    const added = ANIMATED_PHASES.filter((phase) => animation[phase] !== undefined).map((phase) => {
      const run = checkFunction(`The phase \`${phase}\``, animation[phase]!).bind(animation);
      return { name, phase: phaseBit(phase), run } as unknown as Animator;
    });
    added.forEach((animator) => this.animators.add(animator));
    return () => added.forEach((animator) => this.animators.delete(animator));
  }

  /** Finishes the logs given so far, with no more animation: at once, unless it is in a listener. */
  skip(): void {
    const { core } = this;
    if (this.queue.size === 0) return;
    this.skipping = true;
    const { stage } = this;
    this.stage = undefined;
    if (stage) Cue.abort(stage.cue);
    this.run(core);
  }

  /** C has let go of a log. It may be in the middle of a restore, so this runs no user code. */
  private leave(queued: Queued): void {
    if (!this.queue.delete(queued)) return;
    const { stage } = this;
    this.stage = undefined;
    if (stage) queueMicrotask(() => Cue.abort(stage.cue));
    if (this.queue.size === 0) this.skipping = false;
    if (this.finished) this.finished.push(queued);
    else queued.resolve();
  }

  private run(core: Core): void {
    if (this.running) return;
    this.running = true;
    try {
      while (this.queue.size > 0 && !this.stage?.busy) {
        const animator = this.stage?.waiting.shift();
        if (animator) this.perform(core, animator);
        else this.step(core);
      }
    } catch {
      // Only REENTRANT_CALL gets here: this is a listener, whose emit must end first.
      queueMicrotask(() => this.run(core));
    } finally {
      this.running = false;
    }
  }

  private step(core: Core): void {
    const animators = this.skipping ? [] : [...this.animators];
    const finished: Queued[] = (this.finished = []);
    this.stage = undefined;
    try {
      const event = core.api.replay(animators.reduce((phases, { phase }) => phases | phase, 0));
      if (!event || this.skipping) return;
      const cue = new Cue(core, event);
      const { lineage } = EventView.typeOf(cue);
      const waiting = animators.filter(
        ({ name, phase }) => phase === phaseBit(cue.phase) && lineage.includes(name),
      );
      this.stage = { cue, waiting, busy: false };
    } catch (error) {
      // With no log to blame, the call itself was refused, and would be again.
      if (finished.length === 0 && (error as { code?: string }).code === 'REENTRANT_CALL')
        throw error;
      if (finished.length === 0) core.report(error, {});
      for (const queued of finished) queued.reject(error);
    } finally {
      this.finished = undefined;
      for (const queued of finished) queued.resolve();
    }
  }

  private perform(core: Core, animator: Animator): void {
    const stage = this.stage!;
    const report = (error: unknown) => core.report(error, { event: stage.cue.type });
    let result;
    try {
      if (this.animators.has(animator)) result = animator.run(stage.cue);
    } catch (error) {
      report(error);
    }
    if (!isThenable(result)) return;
    stage.busy = true;
    void Promise.resolve(result)
      .catch(
        (error: unknown) =>
          (this.stage === stage || (error as Error)?.name !== 'AbortError') && report(error),
      )
      .then(() => {
        stage.busy = false;
        if (this.stage === stage) this.run(core);
      });
  }
}
