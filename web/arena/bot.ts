// The bot is no rule. Like a person, it looks at its own peer's world and sends requests.
import type { Game } from './game.js';
import { createStick } from './stick.js';

const TICKS_TO_REACT = 11;

/** Returns a function to call in each frame, with whether the bot is to play. */
export function createBot(game: Game, player: number): (playing: boolean) => void {
  const { world } = game;
  const fighters = world.query({ required: ['Fighter'] });
  const bombs = world.query({ required: ['Bomb'] });
  const steer = createStick(game);
  let nextLook = 0;

  function play() {
    const [me, rival] = [player, 1 - player].map((wanted) =>
      [...fighters].find((entity) => world.get(entity, 'Fighter')!.player === wanted),
    );
    if (!me || !rival || world.resource('Round').phase !== 'fighting') return steer(0, 0);
    const at = world.get(me, 'Position')!;
    const { vx, vy } = world.get(me, 'Body')!;
    const edge = world.resource('Ring').radius;
    if (Math.hypot(at.x + vx / 4, at.y + vy / 4) > edge * 0.8) return steer(-at.x, -at.y);

    for (const bomb of bombs) {
      const { x, y } = world.get(bomb, 'Position')!;
      const { fuse, reach } = world.get(bomb, 'Bomb')!;
      if (fuse < 0.6 && Math.hypot(at.x - x, at.y - y) < reach) return steer(at.x - x, at.y - y);
    }

    const target = world.get(rival, 'Position')!;
    const [dx, dy] = [target.x - at.x, target.y - at.y];
    const { facing, charge } = world.get(me, 'Fighter')!;
    const isLinedUp = Math.cos(Math.atan2(dy, dx) - facing) > 0.95;
    if (charge === 1 && isLinedUp && Math.hypot(dx, dy) < 130) world.emit('fighter.dash');
    steer(dx, dy);
  }

  let wasPlaying = false;
  return (playing) => {
    if (wasPlaying && !playing) steer(0, 0);
    wasPlaying = playing;
    if (!playing || game.catchingUp || world.tickCount < nextLook) return;
    nextLook = world.tickCount + TICKS_TO_REACT;
    play();
  };
}
