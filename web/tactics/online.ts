// Stands in for host.ts: the rules run in server/room.js. Nothing here answers 'history.undo' or
// 'preview.wanted', since either would show a player the next roll.
import { Client } from 'colyseus.js';
import { joinRoom, type SeatStatus } from 'tickwire/colyseus';
import { entryOf } from './combat-log.js';
import { openLobby, showSeats, showStatus } from './lobby.js';
import { SIDES } from './sides.js';
import type { Logged, View } from './world.js';

/** With no `game`, it starts one. The seat goes with a key that joinRoom keeps in the browser. */
export async function playOnline(view: View, game: string | undefined, bot: boolean) {
  const page = view.world;
  let shown: Logged[] = [];

  function showHistory(entries: Logged[]) {
    shown = entries.filter((entry) => !entry.prevented);
    page.emit('history.changed', { shown, canUndo: false });
  }

  function sit(seats: readonly SeatStatus[], player: number | null) {
    const side = player === null ? undefined : SIDES[player];
    const hasBot = Boolean(page.resource('Bot').side);
    const mayRestart = hasBot || seats.includes('free');
    page.emit('rights.changed', { sides: side ? [side] : [], mayRestart });
    showSeats(seats, side, hasBot);
  }

  function end(error?: Error) {
    page.emit('rights.changed', { sides: [], mayRestart: false });
    showStatus(error?.message ?? 'You have left this game.', { over: true });
  }

  openLobby();
  showStatus('Connecting…');
  let refresh = () => {};
  try {
    const follower = await joinRoom(new Client('/rooms'), 'tactics', view, {
      game,
      roomOptions: { bot },
      onSeats: () => refresh(),
      onStatus: (status, error) => (status === 'ended' ? end(error) : refresh()),
      onHistory: (logs) => showHistory(logs.map(entryOf)),
      onReplayed: (log) => showHistory([...shown, entryOf(log)]),
      onRefused: ({ reason }) => page.emit('request.refused', reason),
    });
    history.replaceState(null, '', `?room=${follower.game}`);
    refresh = () => {
      if (follower.status === 'connected') sit(follower.seats, follower.player);
      if (follower.status === 'reconnecting') showStatus('Reconnecting…');
    };
    refresh();
  } catch (error) {
    end(error as Error);
  }
}
