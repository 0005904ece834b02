// Hosts a game that outlives its room: a new one, or one that it takes over from the store.
import { checkFunction, checkOptions, refuse } from '../../runtime/arguments.js';
import type { RequestName, Schema } from '../../runtime/schema.js';
import { coreOf, type World } from '../../runtime/world.js';
import { HOST_OPTIONS, type HostOptions, type WithShortAuthorize } from '../host-options.js';
import { Host } from '../host.js';
import { isGameId, newGameId } from '../ids.js';
import type { Unopened } from '../protocol.js';
import { Referee } from '../referee.js';
import { type ServerClient, type ServerRoom, wrapDispose } from '../server-room.js';
import { Beacon, type Presence } from './beacon.js';
import { folderStore } from './folder-store.js';
import { inTime } from './in-time.js';
import { decodeSave, type Save } from './save-file.js';
import { Saver } from './saver.js';
import type { Store } from './store.js';

/** What is used of Colyseus's Room, beyond what `hostRoom` uses. */
interface SavedRoom<Client extends ServerClient = ServerClient> extends ServerRoom<Client> {
  /** Colyseus's id of the room. For a new game, it is set to the game's id. */
  roomId: string;
  /** Whether the room ends when its last client leaves. */
  autoDispose: boolean;
  /** The name that the room is defined under. A save opens only under the same name. */
  readonly roomName: string;
  /** How rooms in different processes reach each other. */
  readonly presence: Presence;
}

/** The options of {@link hostSavedRoom}: those of `hostRoom`, and where the game is kept. */
export interface SavedRoomOptions<
  S extends Schema = Schema,
  Client = ServerClient,
  Name extends RequestName<S> = RequestName<S>,
> extends HostOptions<S, Client, Name> {
  /** The `game` of `onCreate`'s options, as the client sent it. Without one, the game is new. */
  game: unknown;
  /** Where saves are kept; by default, the folder `saved-games` in the working directory. */
  store?: Store;
  /** The seconds that a call to the store may take before it counts as failed; by default 5. */
  storeSeconds?: number;
  /** For a save that an older schema made, as in `world.restore`. */
  migrate?: NonNullable<Parameters<World<S>['restore']>[1]>['migrate'];
  /** Called when the room has opened, and when a store that failed works again. Start timers here. */
  onResume?(): void;
}

const OWN_OPTIONS = ['game', 'store', 'storeSeconds', 'migrate', 'onResume'] as const;

/** It is meant for the client. Colyseus logs its stack, which is therefore one line. */
function unopened(cause: Unopened, detail: string): Error {
  const error = new Error(`tickwire ${cause} ${detail}`);
  return Object.assign(error, { stack: error.message });
}

function withDeadline(store: Store, seconds: number): Pick<Store, 'read' | 'write'> {
  checkFunction("A store's `read`", store?.read);
  checkFunction("A store's `write`", store.write);
  if (typeof seconds !== 'number' || !(seconds > 0 && seconds <= 86_400))
    refuse('The option `storeSeconds`', 'above 0, and up to 86,400', seconds);
  return {
    read: (game) => inTime('The store', seconds, store.read(game)),
    write: (game, version, bytes) =>
      inTime('The store', seconds, store.write(game, version, bytes)),
  };
}

function load(referee: Referee, save: Save, migrate: SavedRoomOptions['migrate']): void {
  const { holders } = referee.seating;
  referee.load(() => referee.world.restore(save.snapshot, { migrate }));
  holders.forEach((_, player) => (holders[player] = save.holders[player] ?? null));
  referee.ledger.load(save.ledger);
  referee.history.lists = save.history;
}

/**
 * As `hostRoom`, but each move is saved before anyone hears of it, and the game can go on in
 * another room or process. Await it in `onCreate`. It disposes of the world when the room ends.
 *
 * Give it a world that is set up for a new game: any save is restored over that. It rejects if this
 * room is not to have the game. Let that error out of `onCreate`, as `joinRoom` reads it.
 */
export function hostSavedRoom<
  S extends Schema,
  Client extends ServerClient,
  const Name extends RequestName<S>,
>(
  room: SavedRoom<Client>,
  world: World<S>,
  options: SavedRoomOptions<S, NoInfer<Client>, Name>,
): Promise<Host<S, Client>>;
/** The same, for an `authorize` that takes no payload. */
export function hostSavedRoom<
  S extends Schema,
  Client extends ServerClient,
  const Name extends RequestName<S>,
>(
  room: SavedRoom<Client>,
  world: World<S>,
  options: WithShortAuthorize<SavedRoomOptions<S, Client, Name>, Client, Name>,
): Promise<Host<S, Client>>;
export async function hostSavedRoom(room: SavedRoom, world: World, given: object): Promise<Host> {
  const known = [...HOST_OPTIONS, ...OWN_OPTIONS];
  const options = checkOptions('hostSavedRoom', given as SavedRoomOptions, known);
  const { game: asked, store: chosen, storeSeconds = 5, migrate, onResume, ...rest } = options;
  const store = withDeadline(chosen ?? folderStore('saved-games'), storeSeconds);
  const resume = checkFunction('The option `onResume`', onResume ?? (() => {}));
  const core = coreOf(world);
  /** Tells the server why a step failed, and the client only what that means for it. */
  const attempt = async <Result>(cause: Unopened, detail: string, step: () => Result) => {
    try {
      return await step();
    } catch (error) {
      core.report(error, {});
      throw unopened(cause, detail);
    }
  };
  const reaching = <Result>(step: () => Result) =>
    attempt('UNREACHABLE', 'The store cannot be reached.', step);
  const loading = <Result>(step: () => Result) =>
    attempt('LOST', 'The save of this game cannot be loaded.', step);

  const isNew = asked === undefined;
  const game = isNew ? (room.roomId = newGameId()) : asked;
  const beacon = new Beacon(room.presence, room.roomId);
  let saver: Saver | undefined;
  try {
    if (!isGameId(game)) throw unopened('BAD_LINK', 'There is no such game.');
    await reaching(() => beacon.start());
    const found = isNew ? undefined : await reaching(() => store.read(game));
    if (!found && !isNew) throw unopened('LOST', 'The server no longer has this game.');
    const save = found && (await loading(() => decodeSave(game, found.bytes)));
    if (save && save.name !== room.roomName)
      throw unopened('BAD_LINK', 'It is another kind of game.');
    if (save && (await reaching(() => beacon.isAlive(save.owner))))
      throw unopened('HELD', save.owner);

    const referee = new Referee(room, world, rest, game);
    const identity = { name: room.roomName, owner: room.roomId };
    const claimant = (saver = new Saver(referee, store, identity, found?.version ?? 0, resume));
    if (save) await loading(() => load(referee, save, migrate));
    if (!(await reaching(() => claimant.claim())))
      throw unopened('UNREACHABLE', 'Another room opened this game first.');
    if (save) beacon.signal(save.owner, 'replaced');
    beacon.onReplaced = () => claimant.giveWay();
    wrapDispose(room, async (dispose) => {
      const finished = claimant.finish().finally(() => beacon.stop());
      try {
        await dispose();
      } finally {
        await finished;
        world.dispose();
      }
    });
    // Later, so that `onCreate` has the host by then.
    setTimeout(() => referee.notify(resume));
    return new Host(referee);
  } catch (error) {
    saver?.giveWay();
    beacon.stop();
    world.dispose();
    // Colyseus 0.16 would keep the failed room for 15 s. Turning this on cuts that to one.
    room.autoDispose = false;
    room.autoDispose = true;
    throw error;
  }
}
