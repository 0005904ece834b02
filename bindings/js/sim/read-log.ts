import type { HeardName, Payload, Schema } from '../runtime/schema.js';
import { type Bytes, checkBytes } from '../runtime/state.js';
import { parseLog, type Step } from './files/parse-log.js';

/** An event in a log. With a schema, testing `type` narrows `data`. */
export type LoggedEvent<S extends Schema = Schema, Name = HeardName<S>> = Name extends string
  ? {
      /** Its place among the events of its input or tick, from 1. */
      id: number;
      /** Its own name, which may be that of a subtype. */
      type: Name;
      /** The player whose request it is, or was caused by. It is absent from the game's own events. */
      sender?: number;
      /** The payload as the `raised` handlers left it. */
      data: Payload<S, Name>;
      /** The payload as it was emitted. It is the same object as `data` unless that was edited. */
      original: Payload<S, Name>;
      /** Whether a handler prevented it. */
      prevented: boolean;
      /** Why it was prevented, if the handler said. */
      reason: string | undefined;
      /** Present if a choice has stopped it, so that it goes on in a later log. */
      suspended?: true;
      /** Present if it began in an earlier log. */
      resumed?: true;
      /** The events that were emitted during this one, in order. */
      children: LoggedEvent<S>[];
    }
  : never;

function eventsOf(steps: Step[]): LoggedEvent[] {
  return steps
    .filter((step) => step.kind === 'event')
    .map(({ kind: _, steps, ...event }) => ({ ...event, children: eventsOf(steps) }));
}

/** A log's events, as a tree of causes. It needs no world; a schema only gives it types. */
export function readLog<S extends Schema = Schema>(
  log: Bytes,
): {
  /** The events that no other caused, in order. Each holds its `children`. */
  events: LoggedEvent<S>[];
} {
  return { events: eventsOf(parseLog(checkBytes('A log', log)).steps) as LoggedEvent<S>[] };
}
