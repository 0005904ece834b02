const SECONDS_TO_RETURN = 120;

/**
 * Waits for a client that has dropped out, and resolves to whether it came back. The timer is the
 * room's, since the one in allowReconnection would outlive it.
 */
export async function holdSeat(room, client) {
  const reconnection = room.allowReconnection(client, 'manual');
  const timer = room.clock.setTimeout(() => reconnection.reject(), SECONDS_TO_RETURN * 1000);
  const returned = await reconnection.catch(() => false);
  timer.clear();
  return Boolean(returned);
}
