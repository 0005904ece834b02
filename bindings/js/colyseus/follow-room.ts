// Follows a room that the caller has joined, for as long as that room lasts.
import type { Schema } from '../runtime/schema.js';
import type { RegenerativeSimulation } from '../sim/regenerative-simulation.js';
import { type ClientRoom, Connection } from './connection.js';
import { checkFollowOptions, type FollowOptions } from './follow-options.js';
import { Follower } from './follower.js';
import { errorForClose } from './room-error.js';
import { Session } from './session.js';

/**
 * Keeps a view in step with a room that `hostRoom` runs, and sends it the requests that are emitted
 * on the view's world. Resolves once the state has arrived. With a new room, call it again.
 */
export function followRoom<S extends Schema>(
  room: ClientRoom,
  view: RegenerativeSimulation<S>,
  options?: FollowOptions<S>,
): Promise<Follower<S>>;
export async function followRoom(
  room: ClientRoom,
  view: RegenerativeSimulation,
  options: FollowOptions = {},
): Promise<Follower> {
  const session = new Session(view, checkFollowOptions(options));
  const follower = new Follower(session);
  const connection = new Connection(room);
  room.onLeave((code) => session.end(errorForClose(code)));
  room.onDrop?.(() => session.drop());
  room.onReconnect?.(() => session.greet());
  session.attach(connection);
  await session.joined;
  if (!session.ended.aborted) {
    connection.watch(
      session.settings.stallSeconds,
      () => session.setStatus('reconnecting'),
      () => session.setStatus('connected'),
    );
  }
  return follower;
}
