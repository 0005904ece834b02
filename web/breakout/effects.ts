// Sparks, trails and combo labels. They only listen, so the game is the same without them.
import { BallEvents, BrickEvents } from './breakout.c';
import { ComboEvents } from './combo.js';
import { ACCENT, BRIGHT, rowColour } from './palette.js';
import type { Breakout } from './world.js';

interface Effect {
  born: number;
  ticks: number;
  /** `t` runs from 0 to 1 over the effect's life. */
  draw(t: number): void;
}

/** Returns the function that draws them. */
export function createEffects(
  world: Breakout,
  context: CanvasRenderingContext2D,
  signal: AbortSignal,
): () => void {
  let effects: Effect[] = [];
  const add = (ticks: number, draw: Effect['draw']) =>
    effects.push({ born: world.tickCount, ticks, draw });

  function dot(colour: string, x: number, y: number, radius: number) {
    context.fillStyle = colour;
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
  }

  function burst(colour: string, x: number, y: number, sparks: number) {
    if (matchMedia('(prefers-reduced-motion)').matches) return;
    for (let i = 0; i < sparks; i++) {
      const angle = 2 * Math.PI * Math.random();
      const reach = 20 + 60 * Math.random();
      add(24 + 20 * Math.random(), (t) => {
        const distance = reach * Math.sqrt(t);
        const fall = 40 * t * t;
        dot(colour, x + Math.cos(angle) * distance, y + Math.sin(angle) * distance + fall, 3 - t);
      });
    }
  }

  function trail({ x, y }: { x: number; y: number }) {
    // Not at t = 0: the ball is drawn up to a tick behind, and its trail must not lead it.
    add(14, (t) => t > 0 && dot(`${ACCENT}70`, x, y, 6.5 * (1 - t)));
  }

  function label({ count, x, y }: { count: number; x: number; y: number }) {
    add(45, (t) => {
      context.font = '800 22px system-ui, sans-serif';
      context.textAlign = 'center';
      context.fillStyle = BRIGHT;
      context.fillText(`×${count}`, x, y + 8 - 24 * t);
    });
  }

  const { height } = world.resource('Field');
  world.listen('world.restored', () => (effects = []), { signal });
  world.listen(BallEvents.HIT, ({ x, y }) => burst(BRIGHT, x, y, 4), { signal });
  world.listen(BallEvents.LOST, ({ x }) => burst(ACCENT, x, height, 30), { signal });
  world.listen(BrickEvents.DESTROYED, ({ x, y, row }) => burst(rowColour(row), x, y, 18), {
    signal,
  });
  world.listen(BallEvents.MOVED, trail, { signal });
  world.listen(ComboEvents.EXTENDED, label, { signal });

  return () => {
    const age = ({ born, ticks }: Effect) => (world.tickCount - born) / ticks;
    effects = effects.filter((effect) => age(effect) >= 0 && age(effect) < 1);
    for (const effect of effects) {
      context.globalAlpha = 1 - age(effect) ** 2;
      effect.draw(age(effect));
    }
    context.globalAlpha = 1;
  };
}
