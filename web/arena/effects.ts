// Bursts of sparks. They belong to the page, so a rollback leaves them alone unless it cancels one.
import { cue } from './cues.js';
import { COLOURS, type Game } from './game.js';

interface Burst {
  x: number;
  y: number;
  colour: string;
  size: number;
  born: number;
}

const SPARKS = 14;
const calm = matchMedia('(prefers-reduced-motion: reduce)');

/** Returns a function that draws them. */
export function createEffects(game: Game, context: CanvasRenderingContext2D): () => void {
  const bursts = new Set<Burst>();

  function add({ x, y }: { x: number; y: number }, colour: string, size: number) {
    const burst = { x, y, colour, size, born: performance.now() };
    bursts.add(burst);
    return () => void bursts.delete(burst);
  }

  game.on(
    'bodies.collided',
    cue(game, ({ data }) => add(data, '#f4f8ff', data.hard ? 70 : 30)),
  );
  game.on(
    'bomb.dropped',
    cue(game, ({ data }) => add(data, '#ffd75e', 40)),
  );
  game.on(
    'bomb.exploded',
    cue(game, ({ data }) => add(data, '#ffd75e', 150)),
  );
  game.on(
    'fighter.fell',
    cue(game, ({ data }) => add(data, COLOURS[data.player], 200)),
  );

  function draw({ x, y, colour, size }: Burst, age: number) {
    const radius = size * (1 - (1 - age) ** 3);
    context.strokeStyle = context.fillStyle = colour;
    context.lineWidth = (2 + size / 30) * (1 - age);
    context.beginPath();
    context.arc(x, y, radius * 0.85, 0, 2 * Math.PI);
    context.globalAlpha = 0.3 * (1 - age) ** 2;
    context.fill();
    for (let i = 0; i < SPARKS && !calm.matches; i++) {
      const [angle, reach] = [x + i * 2.4, radius * (0.7 + (i % 4) / 6)];
      const [dx, dy] = [Math.cos(angle) * reach, Math.sin(angle) * reach];
      context.moveTo(x + dx * 0.8, y + dy * 0.8);
      context.lineTo(x + dx, y + dy);
    }
    context.globalAlpha = 1 - age;
    context.stroke();
    context.globalAlpha = 1;
  }

  return () => {
    for (const burst of bursts) {
      const age = (performance.now() - burst.born) / (200 + 3 * burst.size);
      if (age < 1) draw(burst, age);
      else bursts.delete(burst);
    }
  };
}
