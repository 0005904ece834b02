import {
  checkArray,
  checkFunction,
  checkInteger,
  checkName,
  checkOptions,
  refuse,
} from '../runtime/arguments.js';
import { fail } from '../runtime/error.js';
import type { Entity, EventName, Schema } from '../runtime/schema.js';
import type { FileBytes } from '../runtime/state.js';
import { MAX_DELAY, MAX_PLAYERS, MAX_REQUEST_NAMES, MAX_WINDOW } from './limits.js';

/** A player's number. A spectator is any other number, or a string, that stays the same. */
export type Peer = number | string;

/** The first confirmed tick after which two states differ. The rest is there if it is known. */
export interface Desync {
  /** The tick. */
  tick: number;
  /** The entity, if the field differs in just one. */
  entity?: Entity;
  /** The component or resource of the first field that differs. */
  component?: string;
  /**
   * That field. With no component, it is `parent`, or `random` or `posts` for the random state or
   * the posted events.
   */
  field?: string;
  /** This peer had played on alone, and from `tick` on has now taken the others' history. */
  overruled?: true;
}

/** Why there can be no match with a player. */
export interface Mismatch {
  /** The other player. */
  player: number;
  /**
   * What is not the same for both: Tickwire's release, the match's settings, the schema, the rules
   * (with the option `version`), or the starting state.
   */
  differs: 'release' | 'settings' | 'schema' | 'rules' | 'state';
  /** The same in words. */
  message: string;
}

/** The options of a {@link RollbackSimulation}. */
export interface RollbackOptions<S extends Schema = Schema> {
  /** How many play, from 1 to 16. Play starts when each has heard all the others. */
  players: number;
  /** This peer's number, from 0. A spectator has none. */
  player?: number;
  /** All that players may send: up to 120 declared names. A subtype must be listed itself. */
  requests: readonly EventName<S>[];
  /**
   * Sends a packet of up to 1,200 bytes, for the other peer's `receive`. It may lose, repeat and
   * reorder packets. A match of one player needs none.
   */
  send?: (to: Peer, bytes: FileBytes) => void;
  /**
   * The ticks that this player's requests wait, so as to reach the others in time. By default 2,
   * and at most 60.
   */
  delay?: number;
  /**
   * The most ticks to run past the last confirmed one. By default 8, and at most 240. With 0 it is
   * lockstep. Together with `delay`, it should cover the round trip.
   */
  window?: number;
  /**
   * The seconds of silence after which a player is dropped. By default 5, and it may be `Infinity`.
   */
  timeoutSeconds?: number;
  /**
   * The game's own version. Peers of different versions do not play, and get a mismatch of `rules`.
   */
  version?: string;
  /** Tells this match from others on the same transport, whose packets are then ignored. */
  match?: string;
  /** Runs each tick twice, and reports a difference as a desync. It is off by default. */
  selfCheck?: boolean;
  /**
   * Hears of the first difference with each player, and play goes on. Without it, the world's
   * `onError` gets a `DESYNC` error.
   */
  onDesync?: (desync: Desync) => void;
  /**
   * Hears that a player cannot join, as their game differs. Without it, the world's `onError` gets
   * a `DESYNC` error.
   */
  onMismatch?: (mismatch: Mismatch) => void;
}

export type Settings = ReturnType<typeof checkSettings>;

function checkRequests(requests: readonly string[]): string[] {
  const names = [...new Set(checkArray('The option `requests`', requests).map(checkName))];
  if (names.length <= MAX_REQUEST_NAMES) return names.sort();
  return fail('LIMIT_EXCEEDED', `A match may have ${MAX_REQUEST_NAMES} kinds of request.`);
}

export function checkSettings<S extends Schema>(options: RollbackOptions<S>) {
  const { players, player, requests, send, onDesync, onMismatch, selfCheck, ...rest } =
    checkOptions('RollbackSimulation', options, [
      ...(['players', 'player', 'requests', 'send', 'delay', 'window', 'timeoutSeconds'] as const),
      ...(['version', 'match', 'selfCheck', 'onDesync', 'onMismatch'] as const),
    ]);
  const { delay = 2, window = 8, timeoutSeconds = 5, version = '', match = '' } = rest;
  checkInteger('The option `players`', players, 1, MAX_PLAYERS);
  if (player !== undefined) checkInteger('The option `player`', player, 0, players - 1);
  if (send !== undefined || players > 1) checkFunction('The option `send`', send);
  if (!send && player === undefined) refuse('With no `send`, the option `player`', '0', player);
  if (typeof timeoutSeconds !== 'number' || !(timeoutSeconds > 0))
    refuse('The option `timeoutSeconds`', 'a number of seconds above 0', timeoutSeconds);
  if (typeof version !== 'string') refuse('The option `version`', 'a string', version);
  if (typeof match !== 'string') refuse('The option `match`', 'a string', match);
  if (onDesync !== undefined) checkFunction('The option `onDesync`', onDesync);
  if (onMismatch !== undefined) checkFunction('The option `onMismatch`', onMismatch);
  return {
    players,
    player,
    requests: checkRequests(requests),
    send,
    delay: checkInteger('The option `delay`', delay, 0, MAX_DELAY),
    window: checkInteger('The option `window`', window, 0, MAX_WINDOW),
    timeoutSeconds,
    version,
    match,
    selfCheck: Boolean(selfCheck),
    onDesync,
    onMismatch,
  };
}
