// The messages between a host and its followers. Colyseus carries them.
import type { Waiting } from '../sim/outcome.js';

/** To the server, first on each connection: a Hello, as JSON in bytes. */
export const HELLO = 'tickwire.hello';
/** To the server: asks for a snapshot, and for every log after it. */
export const SYNC = 'tickwire.sync';
/** To the server: `[id, name, payload]` as JSON in bytes, so that its size is known unparsed. */
export const REQUEST = 'tickwire.request';
/** The same, for a request that an earlier connection may have delivered. */
export const RESEND = 'tickwire.resend';
/** The same, for a request that is only to be tried. */
export const PREVIEW = 'tickwire.preview';
/** To the server: gives up the seat. */
export const LEAVE_SEAT = 'tickwire.leaveSeat';
/** To the server, which sends it straight back. */
export const PING = 'tickwire.ping';

/** To a client: a Welcome, in answer to its Hello. */
export const WELCOME = 'tickwire.welcome';
/** To a client: a SeatPlan, whenever that changes. */
export const SEATS = 'tickwire.seats';
/** To a client, in bytes. */
export const SNAPSHOT = 'tickwire.snapshot';
export const LOG = 'tickwire.log';
/** To a client, just before a snapshot: the logs that led to it, packed. */
export const HISTORY = 'tickwire.history';
/** To a client: a Reply. It follows the request's log, if there is one. */
export const REPLY = 'tickwire.reply';

/** WebSocket close codes, from the range that Colyseus leaves to games. */
export const CLOSED_FOR_ABUSE = 4400;
export const CLOSED_AS_FULL = 4403;
/** Another room has the game now, and the client should look for it. */
export const CLOSED_AS_MOVED = 4409;
export const CLOSED_AS_REPLACED = 4410;
export const CLOSED_BY_TRAP = 4500;

/**
 * Why a room was not created for a game. Only an error's message gets through Colyseus's
 * matchmaker, so it reads `tickwire HELD roomId`, or `tickwire CAUSE` and then an explanation.
 */
export type Unopened = 'HELD' | 'BAD_LINK' | 'LOST' | 'UNREACHABLE';
export const UNOPENED = /^tickwire (HELD|BAD_LINK|LOST|UNREACHABLE) (.*)/;

/** A key that a client chooses must be too long to guess. */
export const isKey = (key: unknown): key is string =>
  typeof key === 'string' && key.length >= 16 && key.length <= 128;

export interface Hello {
  /** Names one follower, over all its connections. Its requests' ids count up. */
  session: string;
  key?: string;
  watch?: boolean;
}

export interface Welcome {
  game: string;
  /** Whether the server remembers answering this session. */
  known: boolean;
  /** How many sessions it has forgotten. If that has grown, an unknown one may be among them. */
  forgotten: number;
}

/**
 * A seat is `free` with no holder, `here` while its holder has a connection, and otherwise `away`.
 */
export type SeatStatus = 'free' | 'here' | 'away';

export interface SeatPlan {
  player: number | null;
  seats: SeatStatus[];
}

/** Why a room refused a request. */
export type RefusalCode =
  /** The game does not list it as a request that clients may send. */
  | 'NOT_LISTED'
  /** Its payload does not fit the schema. */
  | 'INVALID'
  /** It is over the room's limit on `bytes`. */
  | 'TOO_LARGE'
  /** The client is over the room's limit on its rate. */
  | 'TOO_FAST'
  /** The room's `authorize` said no. */
  | 'UNAUTHORIZED'
  /** A handler prevented it. */
  | 'PREVENTED'
  /** The game waits for a choice, and this is not it. */
  | 'WAITING'
  /** The store failed, so the move was taken back. */
  | 'NOT_SAVED'
  /** A rule threw, and nothing changed. */
  | 'FAILED'
  /** The connection ended before a reply came, so it may or may not have taken effect. */
  | 'DISCONNECTED';

/** A room's answer to a request that it did not apply. Only the sender gets it. */
export interface Refusal {
  /** Why, for code to test. */
  code: RefusalCode;
  /** Why, in words that a player can be shown. */
  reason: string;
}

export interface Reply {
  id: number;
  refusal?: Refusal;
  preview?: { log: Uint8Array; waiting: Waiting | undefined };
}

export const DISCONNECTED: Refusal = {
  code: 'DISCONNECTED',
  reason: 'There is no connection to the server.',
};
