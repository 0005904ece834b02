// Stands in for host.ts: the rules run in server/room.js. Nothing here answers 'history.undo' or
// 'preview.wanted', since either would show a player the next roll.
import { followRoom } from 'tickwire/colyseus';
import { readLog } from 'tickwire/sim';
import { connect, keepSeat } from '../connection.js';
import type { Schema } from './build/tactics.js';
import { openLobby, type Seats, showSeats, showStatus } from './lobby.js';
import { type Logged, REQUESTS, type View } from './world.js';

export async function playOnline(view: View, roomId: string): Promise<void> {
  const page = view.world;
  const shown: Logged[] = [];
  let connected = false;

  function onReplayed(log: Uint8Array) {
    const [event] = readLog<Schema>(log).events;
    if (event.prevented) return;
    shown.push(event);
    page.emit('history.changed', { shown, canUndo: false });
  }

  const refuse = ({ reason }: { reason: string }) => page.emit('request.refused', reason);
  for (const name of REQUESTS) {
    page.listen(name, () => {
      if (!connected && !view.replaying)
        refuse({ reason: 'There is no connection to the server.' });
    });
  }

  openLobby();
  showStatus('Connecting…');
  for (let room; (room = await connect('tactics', roomId));) {
    const { reconnectionToken } = room;
    roomId = room.roomId;
    history.replaceState(null, '', `?room=${roomId}`);
    room.onMessage('seats', (seats: Seats) => {
      keepSeat(roomId, seats.yours && reconnectionToken);
      showSeats(seats);
    });
    const left = new Promise((resolve) => room!.onLeave(resolve));
    connected = true;
    followRoom(room, view, { onRefused: refuse, onReplayed }).catch(console.warn);
    await left;
    connected = false;
    showStatus('Reconnecting…');
  }
  showStatus('This game has ended.', { over: true });
}
