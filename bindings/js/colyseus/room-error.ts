import {
  CLOSED_AS_FULL,
  CLOSED_AS_REPLACED,
  CLOSED_BY_TRAP,
  CLOSED_FOR_ABUSE,
} from './protocol.js';

/** The `code` of a {@link RoomError}. */
export type RoomErrorCode =
  /** No game of this kind ever had that id. */
  | 'BAD_LINK'
  /** There was such a game, but the server no longer has it, or cannot load it. */
  | 'LOST'
  /** Every seat is taken, and no more may watch. */
  | 'FULL'
  /** The room's `onAuth` or `onJoin` said no, or the server has no room of that name. */
  | 'REFUSED'
  /** The server, or its store, did not answer in time. */
  | 'UNREACHABLE'
  /** The connection was closed for good. */
  | 'CLOSED';

/** Why a client could not get into a game, or is no longer in it. A player can be shown `message`. */
export class RoomError extends Error {
  /** Tells it from other errors where `instanceof` cannot. */
  override readonly name = 'RoomError';

  /** Makes an error. `options` may give its `cause`. */
  constructor(
    /** What went wrong. Test this, and not the message. */
    readonly code: RoomErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export const badLink = () => new RoomError('BAD_LINK', 'There is no such game. Check the link.');
export const gameFull = () => new RoomError('FULL', 'This game is full.');
export const gameLost = () => new RoomError('LOST', 'The server no longer has this game.');

const CAUSES: Record<number, string | undefined> = {
  [CLOSED_FOR_ABUSE]: 'The server did not accept what this client sent',
  [CLOSED_AS_REPLACED]: 'The game was opened somewhere else',
  [CLOSED_BY_TRAP]: "The game's rules failed on the server",
};

export function errorForClose(code: number): RoomError {
  if (code === CLOSED_AS_FULL) return gameFull();
  return new RoomError('CLOSED', `${CAUSES[code] ?? 'The room was left'}, with code ${code}.`);
}
