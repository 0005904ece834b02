// The messages between a host and its followers. Colyseus carries them.

/** To the server: asks for a snapshot, and for every log after it. */
export const SYNC = 'tickwire.sync';
/** To the server: `[id, name, payload]` as JSON in bytes, so that its size is known unparsed. */
export const REQUEST = 'tickwire.request';
/** To a client, in bytes. */
export const SNAPSHOT = 'tickwire.snapshot';
export const LOG = 'tickwire.log';
/** To a client: a Reply. It follows the request's log, if there is one. */
export const REPLY = 'tickwire.reply';

/** The handler that Colyseus calls for a type of message that has none, not even '*'. */
export const UNHANDLED = '__no_message_handler';

/** WebSocket close codes, from the range that Colyseus leaves to games. */
export const [CLOSED_FOR_ABUSE, CLOSED_BY_TRAP] = [4400, 4500];

export type RefusalCode =
  /** The game does not list it as a request that clients may send. */
  | 'NOT_LISTED'
  /** Its payload does not fit the schema. */
  | 'INVALID'
  | 'TOO_LARGE'
  | 'TOO_FAST'
  /** The room's `authorize` said no. */
  | 'UNAUTHORIZED'
  /** A handler prevented it. */
  | 'PREVENTED'
  /** A rule threw, and nothing changed. */
  | 'FAILED'
  /** The connection ended before a reply came, so it may or may not have taken effect. */
  | 'DISCONNECTED';

export interface Refusal {
  code: RefusalCode;
  /** In words that a player can be shown. */
  reason: string;
}

export interface Reply {
  id: number;
  refusal?: Refusal;
}
