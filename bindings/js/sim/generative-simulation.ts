import { NO_PLAYER, REQUESTS } from '../runtime/abi.js';
import { checkFunction, checkOptions } from '../runtime/arguments.js';
import { fail } from '../runtime/error.js';
import { checkPlayer, type Viewer, viewerIn } from '../runtime/players.js';
import type { Payload, PayloadArguments, RequestName, Schema } from '../runtime/schema.js';
import { isThenable, warnOnce } from '../runtime/slips.js';
import type { Bytes } from '../runtime/state.js';
import type { ValueType } from '../runtime/value-type.js';
import type { World } from '../runtime/world.js';
import { Driver, startOf } from './driver.js';
import { type Outcome, pendingChoice, takeOutcome, type Waiting } from './outcome.js';

export type { Outcome };

/** What an exploration may know. */
export interface ExploreOptions {
  /**
   * The world lacks what this player may not know, and has other random numbers. Null is a watcher.
   * By default, it has every secret and the rolls to come.
   */
  player?: Viewer;
}

/** Where an input comes from. */
export interface InputOptions {
  /** Who sent the request, from 0 to 62; by default nobody. Rules read it as `event.sender`. */
  player?: number;
}

function senderIn(options: InputOptions = {}): number {
  const { player } = checkOptions('An input', options, ['player']);
  return player === undefined ? NO_PLAYER : checkPlayer('The option `player`', player);
}

const CHANGED_LATE =
  'A listener outside any system has changed a generative world. It hears an input after the log ' +
  'is made, so clients get the change one move late, and a preview lacks it. Make the change in ' +
  'a handler (`world.handle`) or a system.';

/**
 * Runs the rules, all or nothing, and logs what they do: state + input = next state + log. A
 * {@link RegenerativeSimulation} replays the logs.
 */
export class GenerativeSimulation<S extends Schema = Schema> extends Driver<S> {
  /**
   * Takes the world over, after restoring `state`, a snapshot, if it is given.
   *
   * @throws `WRONG_MODE` if a room is hosting the world, or it is being recorded.
   */
  constructor(world: World<S>, state?: Bytes) {
    super(world, startOf('GenerativeSimulation', state));
  }

  /**
   * Emits a request, and returns its outcome. If a rule throws, so does this, and the state is as
   * before.
   *
   * @throws `WAITING` if the world waits for another choice, or `REENTRANT_CALL` in a listener, a
   * handler or a hook.
   */
  input<Name extends RequestName<S>>(
    name: Name,
    ...rest: PayloadArguments<Payload<S, Name>, [options?: InputOptions]>
  ): Outcome<RequestName<S>>;
  input(name: string, payload?: unknown, options?: InputOptions): Outcome {
    return this.run(this.core.types.declared(name, REQUESTS), payload, false, senderIn(options));
  }

  /** What `input` would return. Nothing changes, and outside code hears nothing. */
  preview<Name extends RequestName<S>>(
    name: Name,
    ...rest: PayloadArguments<Payload<S, Name>, [options?: InputOptions]>
  ): Outcome<RequestName<S>>;
  preview(name: string, payload?: unknown, options?: InputOptions): Outcome {
    return this.run(this.core.types.declared(name, REQUESTS), payload, true, senderIn(options));
  }

  /**
   * Runs one step, all or nothing, as `input` does. A posted event that fails for the second time is
   * dropped: its error goes to `onError`, and the step runs without it.
   */
  tick(): Outcome {
    const { core } = this;
    try {
      return this.run(undefined, undefined, false);
    } catch (error) {
      if (core.ended || !core.api.dropped_post()) throw error;
      core.report(error);
      return this.run(undefined, undefined, false);
    }
  }

  /** The choice that the world waits for. Until it is answered, other inputs and ticks are refused. */
  get waiting(): Waiting<RequestName<S>> | undefined {
    return pendingChoice(this.core) as Waiting<RequestName<S>> | undefined;
  }

  /**
   * Runs `work`, which may give inputs and read the world, then puts everything back and returns
   * its result. It nests, and outside code hears nothing. `work` cannot be `async`.
   */
  explore<Result>(work: () => Result, options: ExploreOptions = {}): Result {
    const { api, refs } = this.core;
    checkFunction('What explore runs', work);
    const player = viewerIn(checkOptions('explore', options, ['player']));
    const result = refs.relay(work, (ref) => api.explore(ref, player));
    if (isThenable(result))
      fail(
        'INVALID_ARGUMENT',
        'explore cannot wait for a promise: the world is put back as it returns.',
      );
    return result;
  }

  private run(
    type: ValueType | undefined,
    payload: unknown,
    preview: boolean,
    player = NO_PLAYER,
  ): Outcome {
    const { core } = this;
    const { api, onError } = core;
    const thrown: unknown[] = [];
    let changedLate = 0;
    const outcome = takeOutcome(core, (out) => {
      const at = type?.encode(payload) ?? 0;
      core.onError = (error, context) =>
        api.fail_input() ? thrown.push(error) : onError(error, context);
      try {
        changedLate = api.input(type?.address ?? 0, at, player, preview, out);
      } finally {
        core.onError = onError;
      }
    });
    if (thrown.length > 0) throw thrown[0];
    if (!core.ended && changedLate) warnOnce(core, CHANGED_LATE);
    return outcome;
  }
}
