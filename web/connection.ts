// Gets into a room, and back into the same seat after a drop or a reload.
import { Client, ErrorCode, MatchMakeError, type Room } from 'colyseus.js';

const client = new Client('/rooms');

/** The server refuses a token until it has noticed the drop, which can take it nine seconds. */
const SECONDS_TO_INSIST = 12;

/** Session storage outlasts a reload, and each tab has its own, so two tabs are two players. */
export function keepSeat(roomId: string, reconnectionToken: string | undefined): void {
  if (reconnectionToken) sessionStorage.setItem(`seat:${roomId}`, reconnectionToken);
  else sessionStorage.removeItem(`seat:${roomId}`);
}

/**
 * With no id, makes a room for that game. Tries until the server answers, and gives nothing if the
 * room is gone, full or another game's.
 */
export async function connect(game: string, roomId: string): Promise<Room | undefined> {
  for (let refusals = 0; ;) {
    const token = refusals < SECONDS_TO_INSIST && sessionStorage.getItem(`seat:${roomId}`);
    try {
      if (token) return await client.reconnect(token);
      if (!roomId) return await client.create(game);
      const room = await client.joinById(encodeURIComponent(roomId));
      if (room.name === game) return room;
      room.onMessage('*', () => {});
      await room.leave();
      return undefined;
    } catch (error) {
      if (error instanceof MatchMakeError) {
        if (!token || error.code === ErrorCode.MATCHMAKE_INVALID_ROOM_ID) return undefined;
        refusals++;
      }
    }
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}
