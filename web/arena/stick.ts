import type { Game } from './game.js';

const NOTCH = Math.PI / 12;

/**
 * Returns a function that points the stick along (x, y), or with (0, 0) lets it go. Each request
 * costs the other peer a rollback, so the stick moves in notches, and only changes are sent.
 */
export function createStick(game: Game): (x: number, y: number) => void {
  let sent = { x: 0, y: 0 };
  // The rules let go of the stick of a player who drops out, so its next move is always news.
  game.on('player.left', { confirmed: () => (sent = { x: NaN, y: NaN }) });

  return (x, y) => {
    const angle = Math.round(Math.atan2(y, x) / NOTCH) * NOTCH;
    const tilt = x || y ? 100 : 0;
    const stick = { x: Math.round(tilt * Math.cos(angle)), y: Math.round(tilt * Math.sin(angle)) };
    if (stick.x !== sent.x || stick.y !== sent.y) game.world.emit('fighter.steer', (sent = stick));
  };
}
