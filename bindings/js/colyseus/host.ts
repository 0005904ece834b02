// The server's side: a generative simulation in a Colyseus room.
import { refuse } from '../runtime/arguments.js';
import type { Payload, PayloadArguments, RequestName, Schema } from '../runtime/schema.js';
import type { World } from '../runtime/world.js';
import type { ExploreOptions, InputOptions } from '../sim/generative-simulation.js';
import type { Outcome, Waiting } from '../sim/outcome.js';
import type { HostOptions, WithShortAuthorize } from './host-options.js';
import type { SeatStatus } from './protocol.js';
import { Referee } from './referee.js';
import type { ServerClient, ServerRoom } from './server-room.js';

/** The server's hold on a game, from {@link hostRoom} or `hostSavedRoom`. */
export class Host<S extends Schema = Schema, Client extends ServerClient = ServerClient> {
  /**
   * The world. A `restore` reaches clients at once, and any other direct change with the next log.
   */
  readonly world: World<S>;
  /** The id by which clients find this game. Put it in the link. */
  readonly game: string;

  /** @internal */
  constructor(private readonly referee: Referee) {
    this.world = referee.world as unknown as World<S>;
    this.game = referee.game;
  }

  /**
   * Gives the server's own input, or one on a player's behalf, and sends its log to the clients. It
   * need not be listed in `requests`. From a listener, defer it with `queueMicrotask`.
   */
  input<Name extends RequestName<S>>(
    name: Name,
    ...rest: PayloadArguments<Payload<S, Name>, [options?: InputOptions]>
  ): Outcome<RequestName<S>>;
  input(name: string, payload?: unknown, options?: InputOptions): Outcome {
    return this.referee.input(name, payload, options);
  }

  /** Runs one tick, and sends its log to every client. */
  tick(): Outcome {
    return this.referee.tick();
  }

  /** What `input` would return. It shows secrets and the next random draws: keep it on the server. */
  preview<Name extends RequestName<S>>(
    name: Name,
    ...rest: PayloadArguments<Payload<S, Name>, [options?: InputOptions]>
  ): Outcome<RequestName<S>>;
  preview(name: string, payload?: unknown, options?: InputOptions): Outcome {
    return this.referee.simulation.preview(name, payload, options);
  }

  /**
   * Runs `search`, which may call `input` and `tick`, and then puts everything back. No client hears
   * of it. With `player`, the world holds only what that player may know.
   */
  explore<Result>(search: () => Result, options?: ExploreOptions): Result {
    return this.referee.explore(search, options);
  }

  /** The choice that the game is waiting for, if any. */
  get waiting(): Waiting<RequestName<S>> | undefined {
    return this.referee.simulation.waiting as Waiting<RequestName<S>> | undefined;
  }

  /** Each seat's status, by player. */
  get seats(): readonly SeatStatus[] {
    return this.referee.seating.statuses();
  }

  /** A client's player, or `null` for a watcher. */
  playerOf(client: Client): number | null {
    return this.referee.audience.memberFor(client).player;
  }

  /** Gives a seat to a key. With no key the server keeps it, for a bot. */
  seat(player: number, key?: string): void {
    if (key !== undefined && (typeof key !== 'string' || !key))
      refuse('A key', 'a string that is not empty', key);
    this.referee.seating.assign(player, key ?? true);
  }

  /** Frees a seat, for the watcher who has waited longest or the next to arrive. */
  unseat(player: number): void {
    this.referee.seating.assign(player, null);
  }
}

/**
 * Runs a world's rules in a room, and keeps its clients in step. Call it in `onCreate`. Until the
 * room is disposed of, no simulation, recorder or playback can take the world.
 *
 * @throws `INVALID_ARGUMENT` for a bad option.
 */
export function hostRoom<
  S extends Schema,
  Client extends ServerClient,
  const Name extends RequestName<S>,
>(
  room: ServerRoom<Client>,
  world: World<S>,
  options: HostOptions<S, NoInfer<Client>, Name>,
): Host<S, Client>;
/** The same, for an `authorize` that takes no payload. */
export function hostRoom<
  S extends Schema,
  Client extends ServerClient,
  const Name extends RequestName<S>,
>(
  room: ServerRoom<Client>,
  world: World<S>,
  options: WithShortAuthorize<HostOptions<S, Client, Name>, Client, Name>,
): Host<S, Client>;
export function hostRoom(room: ServerRoom, world: World, options: object): Host {
  return new Host(new Referee(room, world, options as HostOptions));
}
