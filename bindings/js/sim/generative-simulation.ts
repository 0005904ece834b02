import { MAX_PLAYERS, NO_PLAYER, REQUESTS } from '../runtime/abi.js';
import { checkInteger, checkOptions } from '../runtime/arguments.js';
import { readText } from '../runtime/heap.js';
import type { Payload, PayloadArguments, RequestName, Schema } from '../runtime/schema.js';
import { warnOnce } from '../runtime/slips.js';
import { type Bytes, type FileBytes, takeFile } from '../runtime/state.js';
import type { ValueType } from '../runtime/value-type.js';
import type { World } from '../runtime/world.js';
import { Driver, startOf } from './driver.js';

export interface Outcome {
  /** What happened and what changed since the last log. Every client must replay each, in order. */
  log: FileBytes;
  prevented: boolean;
  reason: string | undefined;
}

export interface InputOptions {
  /** Who sent the request, from 0. Rules read it as `event.sender`. */
  player?: number;
}

function senderIn(options: InputOptions = {}): number {
  const { player } = checkOptions('An input', options, ['player']);
  return player === undefined
    ? NO_PLAYER
    : checkInteger('The option `player`', player, 0, MAX_PLAYERS - 1);
}

const CHANGED_LATE =
  'A listener outside any system has changed a generative world. It hears an input after the log ' +
  'is made, so clients get the change one move late, and a preview lacks it. Make the change in ' +
  'a handler (`world.handle`) or a system.';

/** state + input = next state + log */
export class GenerativeSimulation<S extends Schema = Schema> extends Driver<S> {
  constructor(world: World<S>, state?: Bytes) {
    super(world, startOf('GenerativeSimulation', state));
  }

  /** Emits a request. If a rule throws, so does this, and the state is as before. */
  input<Name extends RequestName<S>>(
    name: Name,
    ...rest: PayloadArguments<Payload<S, Name>, [options?: InputOptions]>
  ): Outcome;
  input(name: string, payload?: unknown, options?: InputOptions): Outcome {
    return this.run(this.core.types.declared(name, REQUESTS), payload, false, senderIn(options));
  }

  /** What `input` would return. Nothing changes, and outside code hears nothing. */
  preview<Name extends RequestName<S>>(
    name: Name,
    ...rest: PayloadArguments<Payload<S, Name>, [options?: InputOptions]>
  ): Outcome;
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

  private run(
    type: ValueType | undefined,
    payload: unknown,
    preview: boolean,
    player = NO_PLAYER,
  ): Outcome {
    const { core } = this;
    const { api, heap, onError } = core;
    const thrown: unknown[] = [];
    let prevented = false;
    let reason: string | undefined;
    const make = (out: number) => {
      const at = type?.encode(payload) ?? 0;
      core.onError = (error, context) =>
        api.fail_input() ? thrown.push(error) : onError(error, context);
      try {
        prevented = api.input(type?.address ?? 0, at, player, preview, out) === 1;
      } finally {
        core.onError = onError;
      }
      if (prevented)
        reason = readText(heap, heap.u32[(out >> 2) + 2], heap.u32[(out >> 2) + 3]) || undefined;
    };
    const log = takeFile(core, make, 16);
    if (thrown.length > 0) throw thrown[0];
    if (!core.ended && api.changed_after_log()) warnOnce(core, CHANGED_LATE);
    return { log, prevented, reason };
  }
}
