// Players as arguments: who sent a request, who may see an entity, and whose view is wanted.
import { EVERYONE, MAX_PLAYERS, NO_PLAYER } from './abi.js';
import { checkInteger } from './arguments.js';

/** A player from 0 to 62, or null for a watcher. */
export type Viewer = number | null;

export const checkPlayer = (what: string, player: unknown): number =>
  checkInteger(what, player as number, 0, MAX_PLAYERS - 1);

export const checkViewer = (what: string, viewer: unknown): number =>
  viewer === null ? NO_PLAYER : checkPlayer(`${what}, unless it is null for a watcher,`, viewer);

/**
 * The `player` of some options, or EVERYONE if they have none. One that is undefined is refused, as
 * a seat that was not found must not be given every secret.
 */
export const viewerIn = (options: { player?: Viewer }): number =>
  'player' in options ? checkViewer('The option `player`', options.player) : EVERYONE;

/** The same for an argument that may be left out. */
export const playerOrAll = (given: unknown[]): number =>
  given.length > 0 ? checkPlayer('A player', given[0]) : EVERYONE;
