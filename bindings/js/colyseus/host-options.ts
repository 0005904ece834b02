import { MAX_PLAYERS } from '../runtime/abi.js';
import { checkFunction, checkInteger, checkOptions, MAX_U32 } from '../runtime/arguments.js';
import { fail } from '../runtime/error.js';
import type { Frozen, Payload, RequestName, Schema, Tagged } from '../runtime/schema.js';
import type { Outcome } from '../sim/generative-simulation.js';
import type { Authorize } from './gate.js';
import { checkLimits, type Limits } from './limits.js';
import type { SeatStatus } from './protocol.js';
import type { ServerClient } from './server-room.js';

/**
 * The client, the request's name and its checked, frozen payload. There is one list for each name,
 * which is how testing the name narrows the payload.
 */
type AuthorizeArguments<S extends Schema, Client, Name> = Name extends string
  ? [client: Client, name: Name, payload: Frozen<Payload<S, Name>>]
  : never;

/** The options of {@link hostRoom}. */
export interface HostOptions<
  S extends Schema = Schema,
  Client = ServerClient,
  Name extends RequestName<S> = RequestName<S>,
> {
  /** All that clients may send. A subtype must be listed itself. */
  requests: readonly Name[];
  /**
   * Only `true` lets a request through. A string refuses it with that reason. A room with `seats`
   * may leave it out, as its rules know who sent each request. It cannot be `async`.
   */
  authorize?(...request: AuthorizeArguments<S, Client, Name>): boolean | string;
  /** Tick at the world's `step`. By default, the room is turn-based. */
  ticks?: boolean;
  /** The size and rate of what each client may send. */
  limits?: Limits;
  /**
   * How many players there are, up to 63. Everyone else watches, and may send nothing. By default
   * there are no seats, and `authorize` is required.
   */
  seats?: number;
  /** How many may watch at once; by default, any number. It needs `seats`. */
  watchers?: number;
  /**
   * Names a client's account, in place of the key that it sends. With `undefined`, it watches. It
   * needs `seats`.
   */
  keyOf?(client: Client): string | undefined;
  /** The requests that clients may preview; by default, none. */
  previews?: readonly NoInfer<Name>[];
  /** How many of the latest inputs' logs go with each snapshot; by default, none. */
  history?: number;
  /** Follows each input, once the clients have been sent its log. It may give another. */
  onInput?(
    input: Tagged<S, RequestName<S>> & {
      /** Who sent it, if a player did. */
      player?: number;
      /** What it did, secrets included. */
      outcome: Outcome;
    },
  ): void;
  /** Hears that a seat was taken or freed, or that its holder came or went. It needs `seats`. */
  onSeats?(seats: readonly SeatStatus[]): void;
  /** Takes the place of `onMessage('*')`. By default, such a message ends its connection. */
  onOtherMessage?(client: Client, type: string | number, message: unknown): void;
}

/**
 * The same options, with an `authorize` that takes no payload. TypeScript does not let a function
 * leave out parameters that come from a union of lists.
 */
export type WithShortAuthorize<Options, Client, Name> = Omit<Options, 'authorize'> & {
  /** Only `true` lets a request through. A string refuses it with that reason. */
  authorize(client: NoInfer<Client>, name: NoInfer<Name>): boolean | string;
};

const CALLBACKS = ['keyOf', 'onInput', 'onSeats', 'onOtherMessage'] as const;

export const HOST_OPTIONS = [
  ...(['requests', 'authorize', 'ticks', 'limits'] as const),
  ...(['seats', 'watchers', 'previews', 'history'] as const),
  ...CALLBACKS,
];

/** Fills in the defaults. */
export function checkHostOptions<Client>(options: HostOptions<Schema, Client>) {
  checkOptions('hostRoom', options, HOST_OPTIONS);
  for (const name of CALLBACKS) {
    if (options[name] !== undefined) checkFunction(`The option \`${name}\``, options[name]);
  }
  for (const name of ['watchers', 'keyOf', 'onSeats'] as const) {
    if (options[name] !== undefined && options.seats === undefined)
      fail('INVALID_ARGUMENT', `The option \`${name}\` needs the option \`seats\`.`);
  }
  const { seats, watchers = MAX_U32, history = 0, previews = [], limits } = options;
  return {
    ...options,
    authorize: (options.authorize ?? (seats ? () => true : undefined)) as Authorize<Client>,
    limits: checkLimits(limits ?? {}),
    seats: seats === undefined ? 0 : checkInteger('The option `seats`', seats, 1, MAX_PLAYERS),
    watchers: checkInteger('The option `watchers`', watchers, 0, MAX_U32),
    history: checkInteger('The option `history`', history, 0, MAX_U32),
    previews,
  };
}
