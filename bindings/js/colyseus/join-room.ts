// Gets into a game, and back into it after a drop, a stall or a restart of the server.
import { checkFunction, checkOptions, refuse } from '../runtime/arguments.js';
import type { Schema } from '../runtime/schema.js';
import type { RegenerativeSimulation } from '../sim/regenerative-simulation.js';
import { Connection } from './connection.js';
import { discard, Finder, type FoundRoom, type Matchmaker } from './finder.js';
import { checkFollowOptions, FOLLOW_OPTIONS, type FollowOptions } from './follow-options.js';
import { Follower } from './follower.js';
import { lastingKey } from './lasting-key.js';
import { CLOSED_AS_MOVED } from './protocol.js';
import { errorForClose, RoomError } from './room-error.js';
import { Session } from './session.js';

/** The options of {@link joinRoom}. */
export interface JoinOptions<S extends Schema = Schema> extends FollowOptions<S> {
  /** The id from a link. Without one, a new game is made, and `follower.game` is its id. */
  game?: string;
  /** Passed to the room's `onCreate`, `onAuth` and `onJoin`. */
  roomOptions?: object;
}

const FIRST_PAUSE_MILLISECONDS = 50;
const MAX_PAUSE_MILLISECONDS = 2000;

/** Colyseus's own close codes are below this. The rest are the game's, and are meant to be final. */
const FIRST_FINAL_CODE = 4100;

const TOO_BIG_FOR_TRANSPORT = 1009;

const isFinal = (code: number) =>
  code === TOO_BIG_FOR_TRANSPORT || (code >= FIRST_FINAL_CODE && code !== CLOSED_AS_MOVED);

/** One connection, from finding the room until it is lost. Resolves to whether the state came. */
function visit(session: Session, find: () => Promise<FoundRoom>, seconds: number) {
  return new Promise<boolean>((resolve, reject) => {
    let connection: Connection | undefined;
    let hasState = false;
    let isOver = false;
    const finish = () => {
      if (isOver) return;
      isOver = true;
      clearTimeout(timer);
      session.ended.removeEventListener('abort', finish);
      connection?.abandon();
      if (connection) discard(connection.room);
      session.drop();
      resolve(hasState);
    };
    const timer = setTimeout(finish, seconds * 1000);
    session.ended.addEventListener('abort', finish);

    const enter = (room: FoundRoom) => {
      if (isOver) return discard(room);
      const entered = (connection = new Connection(room));
      room.onLeave((code) => {
        if (!isOver && isFinal(code)) session.end(errorForClose(code));
        finish();
      });
      session.attach(entered, () => {
        if (hasState) return;
        hasState = true;
        clearTimeout(timer);
        entered.watch(session.settings.stallSeconds, finish, () => {});
      });
    };
    find().then(enter, (error: Error) => {
      reject(error);
      finish();
    });
  });
}

async function stayConnected(session: Session, finder: Finder): Promise<void> {
  const { stallSeconds, timeoutSeconds } = session.settings;
  const find = () => finder.find(session.game, session.hasJoined);
  let cause: unknown;
  const deadline = setTimeout(() => {
    const error = new RoomError('UNREACHABLE', 'The server cannot be reached.', { cause });
    if (!session.hasJoined) session.end(error);
  }, timeoutSeconds * 1000);

  // Each slow attempt gives the next more time, in case the snapshot is large and the line slow.
  for (let failures = 0, slowVisits = 0; !session.ended.aborted;) {
    try {
      const hadState = await visit(session, find, stallSeconds * (2 + slowVisits));
      [failures, slowVisits] = hadState ? [0, 0] : [failures + 1, slowVisits + 1];
    } catch (error) {
      if (error instanceof RoomError) session.end(error);
      cause = error;
      failures++;
    }
    if (session.ended.aborted) break;
    // At random, so that a restarted server's clients do not all come at once.
    const longest = Math.min(FIRST_PAUSE_MILLISECONDS * 2 ** failures, MAX_PAUSE_MILLISECONDS);
    await new Promise((resolve) => setTimeout(resolve, longest * (0.5 + Math.random() / 2)));
  }
  clearTimeout(deadline);
}

/**
 * Joins a game in a room of that name, follows it as {@link followRoom} does, and reconnects for as
 * long as it takes. Resolves once the state has arrived, or rejects with a {@link RoomError}.
 */
export function joinRoom<S extends Schema>(
  client: Matchmaker,
  name: string,
  view: RegenerativeSimulation<S>,
  options?: JoinOptions<S>,
): Promise<Follower<S>>;
export async function joinRoom(
  client: Matchmaker,
  name: string,
  view: RegenerativeSimulation,
  options: JoinOptions = {},
): Promise<Follower> {
  checkOptions('joinRoom', options, [...FOLLOW_OPTIONS, 'game', 'roomOptions']);
  const { game, roomOptions = {}, key = lastingKey(), ...rest } = options;
  checkFunction("The `joinById` of joinRoom's client", client?.joinById);
  if (typeof name !== 'string') refuse("A room's name", 'a string', name);
  if (game !== undefined && typeof game !== 'string') refuse('The option `game`', 'a string', game);
  const session = new Session(view, checkFollowOptions({ ...rest, key }));
  session.game = game;
  const follower = new Follower(session);
  void stayConnected(session, new Finder(client, name, roomOptions));
  await session.joined;
  return follower;
}
