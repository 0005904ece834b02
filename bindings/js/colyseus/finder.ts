// Finds the room that has a game, or has one opened for it, through Colyseus's matchmaker.
import type { ClientRoom } from './connection.js';
import { isGameId } from './ids.js';
import { UNOPENED } from './protocol.js';
import { badLink, gameFull, gameLost, RoomError } from './room-error.js';

/** What is used of a Room that the matchmaker gives. */
export interface FoundRoom extends ClientRoom {
  /** The name that the server defines the room under. */
  readonly name: string;
  /** Colyseus's id of the room. */
  readonly roomId: string;
  /** The SDK's own reconnection. */
  readonly reconnection?: {
    /** `joinRoom` turns it off, and reconnects by itself. */
    enabled: boolean;
  };
}

/** What is used of Colyseus's Client, on the client's side. */
export interface Matchmaker {
  /** Opens a new room of that name, and joins it. */
  create(name: string, options: object): Promise<FoundRoom>;
  /** Joins a room that is open. */
  joinById(roomId: string, options: object): Promise<FoundRoom>;
}

// Colyseus's error codes, as 0.16 numbers them and as later lines do.
const INVALID_ROOM_ID = [4212, 522];
const NO_HANDLER_OR_NOT_ALLOWED = [4210, 4215, 4216, 520, 525, 526, 400, 401, 403];

function read(error: unknown) {
  const { code, message } = Object(error) as { code?: unknown; message?: unknown };
  return { code: Number(code), message: String(message) };
}

/** Leaves without waiting, as a stalled connection would never answer. */
export function discard(room: ClientRoom): void {
  room.onMessage('*', () => {});
  if (room.connection?.isOpen !== false) room.leave?.(false);
}

export class Finder {
  /** Where the game was last found. A game's first room has the game's own id. */
  private roomId: string | undefined;

  constructor(
    private readonly client: Matchmaker,
    private readonly name: string,
    private readonly options: object,
  ) {}

  /** Throws a RoomError if trying again would not help, and otherwise whatever went wrong. */
  async find(game: string | undefined, wasThere: boolean): Promise<FoundRoom> {
    try {
      const room = await (game === undefined ? this.create() : this.locate(game, wasThere));
      if (room.reconnection) room.reconnection.enabled = false;
      this.roomId = room.roomId;
      if (room.name === this.name) return room;
      discard(room);
      throw badLink();
    } catch (error) {
      const { code, message } = read(error);
      if (NO_HANDLER_OR_NOT_ALLOWED.includes(code))
        throw new RoomError('REFUSED', message, { cause: error });
      // One who was there may be kept out by their own stalled connection, which will soon go.
      if (INVALID_ROOM_ID.includes(code) && message.endsWith('is locked') && !wasThere)
        throw gameFull();
      throw error;
    }
  }

  private create(game?: string): Promise<FoundRoom> {
    return this.client.create(this.name, { ...this.options, game });
  }

  private async locate(game: string, wasThere: boolean): Promise<FoundRoom> {
    // It goes into a URL.
    if (!/^[\w-]{1,64}$/.test(game)) throw badLink();
    try {
      return await this.client.joinById(this.roomId ?? game, this.options);
    } catch (error) {
      const { code, message } = read(error);
      if (!INVALID_ROOM_ID.includes(code) || !message.endsWith('not found')) throw error;
    }
    if (!isGameId(game)) throw wasThere ? gameLost() : badLink();
    try {
      return await this.create(game);
    } catch (error) {
      const [, cause, detail] = UNOPENED.exec(read(error).message) ?? [];
      if (cause === 'HELD') return this.client.joinById(detail, this.options);
      if (cause === 'BAD_LINK') throw badLink();
      throw cause === 'LOST' ? new RoomError('LOST', detail) : error;
    }
  }
}
