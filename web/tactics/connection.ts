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

/** With no id, makes a room. Tries until the server answers; gives nothing if the room is gone. */
export async function connect(roomId: string): Promise<Room | undefined> {
  for (let refusals = 0; ;) {
    const token = refusals < SECONDS_TO_INSIST && sessionStorage.getItem(`seat:${roomId}`);
    try {
      if (token) return await client.reconnect(token);
      return await (roomId
        ? client.joinById(encodeURIComponent(roomId))
        : client.create('tactics'));
    } catch (error) {
      if (error instanceof MatchMakeError) {
        if (!token || error.code === ErrorCode.MATCHMAKE_INVALID_ROOM_ID) return undefined;
        refusals++;
      }
    }
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}
