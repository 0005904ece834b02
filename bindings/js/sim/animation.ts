import type { Address } from '../runtime/abi.js';
import type { Core } from '../runtime/core.js';
import { type DataOf, type EventInfo, EventView } from '../runtime/event.js';
import { readText } from '../runtime/heap.js';
import type { Frozen, Schema } from '../runtime/schema.js';

/** An event of a log, as an animation gets it. It is frozen. */
export interface AnimatedEvent<S extends Schema = Schema, Data = unknown> extends EventInfo<
  S,
  Data
> {
  /** Why it was prevented, if the handler said. */
  readonly reason: string | undefined;
  /** Aborts if `skip`, `restore` or `close` stops the replay from waiting for this animation. */
  readonly signal: AbortSignal;
}

/** The steps of an event at which a replay can stop for an animation. */
export const ANIMATED_PHASES = ['raised', 'confirmed', 'applied', 'prevented'] as const;

/**
 * Functions that show an event. They run one at a time, and the replay waits for any promise that
 * one returns.
 *
 * - `raised`: with the payload as emitted, before its handlers.
 * - `confirmed`: with the payload as edited, before it applies.
 * - `applied`: after it has applied.
 * - `prevented`: in place of the last two, if a handler prevented it.
 */
export type Animation<S extends Schema = Schema, Name = string> = {
  [Phase in (typeof ANIMATED_PHASES)[number]]?: (
    event: AnimatedEvent<S, Frozen<DataOf<S, Name>>>,
  ) => unknown;
};

/** A step of an event, at which a replay has stopped. */
export class Cue extends EventView {
  readonly reason: string | undefined;
  #controller: AbortController | undefined;
  #aborted = false;

  constructor(core: Core, event: Address) {
    super(core, event);
    const { api, heap, scratch } = core;
    const [text, length] =
      this.phase === 'prevented' ? scratch.readWords(2, api.replayed_reason) : [];
    this.reason = length ? readText(heap, text, length) : undefined;
    EventView.freeze(this);
  }

  static abort(cue: Cue): void {
    cue.#aborted = true;
    cue.#controller?.abort();
  }

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.#aborted) this.#controller.abort();
    return this.#controller.signal;
  }
}
