import {
  checkFunction,
  checkInteger,
  checkOptions,
  MAX_U32,
  refuse,
} from '../runtime/arguments.js';
import { fail } from '../runtime/error.js';
import type { RequestName, Schema, Tagged } from '../runtime/schema.js';
import { isKey, type Refusal, type SeatStatus } from './protocol.js';

/** A follower is `reconnecting` after a drop or a stall, and `ended` is final. */
export type FollowStatus = 'connected' | 'reconnecting' | 'ended';

/** The options of {@link followRoom}, which {@link joinRoom} takes too. */
export interface FollowOptions<S extends Schema = Schema> {
  /** Hears of each emitted request that was refused. By default, it is logged as a warning. */
  onRefused?: (refusal: Refusal, request: Tagged<S, RequestName<S>>) => void;
  /** Gets each log once its replay has finished, or a snapshot has cut it short. */
  onReplayed?: (log: Uint8Array) => void;
  /** After each snapshot, gets the logs that led to it, if the room keeps a `history`. */
  onHistory?: (logs: Uint8Array[]) => void;
  /** Hears each new status. `error` says why it ended, unless the follower was closed. */
  onStatus?: (status: FollowStatus, error?: Error) => void;
  /** Hears each change to the seats. `player` is this client's, or `null` if it watches. */
  onSeats?: (seats: readonly SeatStatus[], player: number | null) => void;
  /**
   * A secret of 16 to 128 characters. Whoever comes back with it gets the same seat. By default,
   * `joinRoom` keeps one in `localStorage`, and a client of `followRoom` watches.
   */
  key?: string;
  /** With true, the client takes no free seat. */
  watch?: boolean;
  /** How many logs may wait for animations before the view jumps to a snapshot; by default 600. */
  backlog?: number;
  /** The seconds for which a silent connection still counts as connected; by default 3. */
  stallSeconds?: number;
  /**
   * The seconds that a request waits for its answer before it is `DISCONNECTED`, and `joinRoom` for
   * its first connection; by default 30.
   */
  timeoutSeconds?: number;
}

const CALLBACKS = ['onRefused', 'onReplayed', 'onHistory', 'onStatus', 'onSeats'] as const;

export const FOLLOW_OPTIONS = [
  ...CALLBACKS,
  ...(['key', 'watch', 'backlog', 'stallSeconds', 'timeoutSeconds'] as const),
];

const warn = ({ reason }: Refusal, { type }: { type: string }) =>
  console.warn('%s', `tickwire: the server refused '${type}': ${reason}`);

function checkSeconds(name: string, seconds: number): number {
  const fits = typeof seconds === 'number' && seconds >= 0.1 && seconds <= 86_400;
  return fits ? seconds : refuse(`The option \`${name}\``, 'from 0.1 to 86,400', seconds);
}

/** Fills in the defaults. */
export function checkFollowOptions(options: FollowOptions) {
  checkOptions('followRoom', options, FOLLOW_OPTIONS);
  for (const name of CALLBACKS) {
    if (options[name] !== undefined) checkFunction(`The option \`${name}\``, options[name]);
  }
  const { key, onRefused = warn, backlog = 600, stallSeconds = 3, timeoutSeconds = 30 } = options;
  if (key !== undefined && !isKey(key))
    fail('INVALID_ARGUMENT', 'The option `key` must be a string of 16 to 128 characters.');
  return {
    ...options,
    onRefused,
    backlog: checkInteger('The option `backlog`', backlog, 1, MAX_U32),
    stallSeconds: checkSeconds('stallSeconds', stallSeconds),
    timeoutSeconds: checkSeconds('timeoutSeconds', timeoutSeconds),
  };
}

export type FollowSettings = ReturnType<typeof checkFollowOptions>;
