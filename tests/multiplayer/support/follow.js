import { followRoom } from 'tickwire/colyseus';
import { RegenerativeSimulation } from 'tickwire/sim';

/** Follows a room with this world until the test ends. `left` resolves to the close code. */
export async function follow(t, room, world, options) {
  const left = new Promise((resolve) => room.onLeave(resolve));
  t.after(() => {
    if (room.connection.isOpen) void room.leave();
    return left;
  });
  const view = new RegenerativeSimulation(world);
  const follower = await followRoom(room, view, options);
  return { room, world, view, follower, left, send: follower.send.bind(follower) };
}
