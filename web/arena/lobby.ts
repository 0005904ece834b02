// The words of an online match: the link to share, and why nothing is moving.
import { find, setText } from './dom.js';
import { type Game, NAMES } from './game.js';

/** What server/relay.js sends each client. A spectator has no `player`. */
export interface Seating {
  seats: ('free' | 'here' | 'away')[];
  player?: number;
}

/** A shorter wait is only a late packet, and not worth a message. */
const PATIENCE_MS = 500;
let movedAt = 0;

export function showStatus(text: string): void {
  setText(find('#status'), text);
}

export function showLink(): void {
  const [link, copy] = [find<HTMLInputElement>('#link'), find('#copy')];
  link.value = location.href;
  link.addEventListener('focus', () => link.select());
  copy.hidden = !isSecureContext; // browsers give the clipboard only to HTTPS and loopback
  copy.addEventListener('click', async () => {
    await navigator.clipboard.writeText(link.value);
    copy.textContent = 'Copied';
  });
  find('#invitation').hidden = false;
}

/** Says why play has stopped, or nothing if it has not. Call it in each frame. */
export function holdUp(game: Game, { seats }: Seating): string | undefined {
  if (!game.waiting) movedAt = performance.now();
  const missing = seats.findIndex((seat) => seat !== 'here');
  if (missing >= 0) {
    const name = NAMES[missing];
    if (seats[missing] === 'away') return `${name} has gone. Their seat is held for two minutes.`;
    if (game.confirmedTick > 0) return `${name} has gone. Share the link to fill the seat.`;
    return `Waiting for ${name}: share the link.`;
  }
  if (game.catchingUp) return 'Catching up…';
  const dropped = NAMES.find((_, player) => !game.activePlayers.includes(player));
  if (dropped) return `Waiting for ${dropped} to come back…`;
  return performance.now() - movedAt > PATIENCE_MS ? 'Waiting for the network…' : undefined;
}
