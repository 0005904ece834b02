// One peer, whose packets go through server/relay.js.
import type { Room } from 'colyseus.js';
import { startLoop } from 'tickwire/dom';
import { connect, keepSeat } from '../connection.js';
import { createBot } from './bot.js';
import { bindAllKeys } from './controls.js';
import { find } from './dom.js';
import { createGame, type Game, NAMES } from './game.js';
import { advanceWhileHidden } from './hidden-loop.js';
import { holdUp, type Seating, showLink, showStatus } from './lobby.js';
import { addPanel } from './panel.js';
import { playSounds } from './sounds.js';

const ENDED = 'This link leads to no match: it has ended, is full, or was mistyped.';

let room: Room | undefined;
let game: Game | undefined;
let seating: Seating;
/** What only a reload or a new match can mend. */
let fault: string | undefined;

/** Every peer needs the same seed, and they all know the room's id. */
const seedOf = (id: string) => [...id].reduce((seed, c) => (seed * 31 + c.charCodeAt(0)) >>> 0, 0);

function start(roomId: string, player: number | undefined): Game {
  const game = createGame(seedOf(roomId), {
    player,
    send: (to, bytes) => room?.connection.isOpen && room.sendBytes(to, bytes),
    onMismatch: () => (fault = 'The players have different versions of the game. Reload both.'),
    onDesync: ({ overruled }) => overruled || (fault = 'The peers disagree. Start a new match.'),
  });
  const bot = find<HTMLInputElement>('#bot');
  const runBot = player === undefined ? undefined : createBot(game, player);
  const role = player === undefined ? 'You are watching.' : `You are ${NAMES[player]}.`;

  function advance(seconds: number) {
    runBot?.(bot.checked);
    const progress = game.advance(seconds);
    const news = fault ?? (room ? holdUp(game, seating) : 'Reconnecting…');
    find('main').classList.toggle('held-up', Boolean(news));
    showStatus(news ?? role);
    return progress;
  }

  if (player !== undefined) bindAllKeys(game);
  playSounds(game);
  showLink();
  startLoop({ advance }, { render: addPanel(game, player) });
  advanceWhileHidden({ advance });
  Object.assign(globalThis, { game }); // for the browser's console
  return game;
}

/** A seat may be lost in a long drop. And with both players gone, they may start from nothing. */
function mustStartAgain(next: Seating): boolean {
  const wasDeserted = !seating.seats.includes('here');
  return next.player !== seating.player || (wasDeserted && next.seats.includes('here'));
}

export async function playOnline(roomId: string): Promise<void> {
  find<HTMLInputElement>('#bot').checked = false;
  showStatus('Connecting…');
  while ((room = await connect('arena', roomId))) {
    const joined = room;
    roomId = joined.roomId;
    history.replaceState(null, '', `?room=${roomId}`);
    joined.onMessage('*', (from, bytes) => game?.receive(from, bytes));
    joined.onMessage('seats', (next: Seating) => {
      keepSeat(roomId, next.player === undefined ? undefined : joined.reconnectionToken);
      if (game && mustStartAgain(next)) location.reload();
      seating = next;
      game ??= start(roomId, next.player);
    });
    await new Promise((resolve) => joined.onLeave(resolve));
    room = undefined;
  }
  showStatus((fault = ENDED));
  find('#invitation').hidden = true;
}
