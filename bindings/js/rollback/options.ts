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
  tick: number;
  /** Known if the field differs in just one entity. */
  entity?: Entity;
  /** Or the resource. */
  component?: string;
  /** With no component, it is `parent`, or `random` or `posts` for the random state or the posted events. */
  field?: string;
  /** This peer had played on alone, and from `tick` on has now taken the others' history. */
  overruled?: true;
}

/** Why there can be no match with a player. */
export interface Mismatch {
  player: number;
  differs: 'release' | 'settings' | 'schema' | 'rules' | 'state';
  message: string;
}

export interface RollbackOptions<S extends Schema = Schema> {
  players: number;
  /** This peer's number, from 0. A spectator has none. */
  player?: number;
  /** All that players may send. */
  requests: readonly EventName<S>[];
  /** It may lose, repeat and reorder packets. A match of one player needs none. */
  send?: (to: Peer, bytes: FileBytes) => void;
  /** The ticks that this player's requests wait, so as to reach the others in time. By default 2. */
  delay?: number;
  /** The most ticks to run past the last confirmed one. By default 8, and with 0 it is lockstep. */
  window?: number;
  /** The seconds of silence after which a player is dropped. By default 5. */
  timeoutSeconds?: number;
  /** The game's own. Peers of different versions are told that their rules differ. */
  version?: string;
  /** Tells this match from others on the same transport, whose packets are then ignored. */
  match?: string;
  /** Runs each tick twice, and reports a difference as a desync. */
  selfCheck?: boolean;
  /** Without it, a desync goes to the world's `onError`. */
  onDesync?: (desync: Desync) => void;
  /** Likewise. */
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
