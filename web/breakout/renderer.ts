// Draws the field straight from the columns that the C systems write: no copy, no object per entity.
import { createEffects } from './effects.js';
import { ACCENT, BRIGHT, DARK, rowColour } from './palette.js';
import type { Breakout } from './world.js';

const mix = (from: number, to: number, alpha: number) => from + (to - from) * alpha;

export function createRenderer(world: Breakout, canvas: HTMLCanvasElement, signal: AbortSignal) {
  const context = canvas.getContext('2d')!;
  const field = world.resource('Field');
  const bricks = world.query({ required: ['Brick', 'Position', 'Size'] });
  const movers = world.query({ required: ['Position', 'Previous', 'Size'] });
  const drawEffects = createEffects(world, context, signal);

  function box(colour: string, x: number, y: number, width: number, height: number, round: number) {
    context.fillStyle = colour;
    context.beginPath();
    context.roundRect(x - width / 2, y - height / 2, width, height, round);
    context.fill();
  }

  function drawBricks() {
    bricks.chunks(
      ({ count, Brick, Position, Size }) => {
        for (let i = 0; i < count; i++) {
          const [x, y] = [Position.x[i], Position.y[i]];
          const [width, height] = [Size.width[i], Size.height[i]];
          const colour = rowColour(Brick.row[i]);
          box(Brick.armour[i] ? '#c9d4ee' : colour, x, y, width, height, 4);
          box('#ffffff40', x, y - height / 2 + 3.5, width - 8, 2, 1);
          if (Brick.armour[i]) box(colour, x, y, width - 16, height - 12, 2);
          if (Brick.holdsBall[i]) {
            box(DARK, x, y, 16, 16, 8);
            box(BRIGHT, x, y, 9, 9, 4.5);
          }
        }
      },
      { readOnly: true },
    );
  }

  // The paddle and the balls, `alpha` of the way through their last move.
  function drawMovers(alpha: number) {
    movers.chunks(
      ({ count, Position, Previous, Size }) => {
        for (let i = 0; i < count; i++) {
          const x = mix(Previous.x[i], Position.x[i], alpha);
          const y = mix(Previous.y[i], Position.y[i], alpha);
          box(BRIGHT, x, y, Size.width[i], Size.height[i], Size.height[i] / 2);
        }
      },
      { readOnly: true },
    );
  }

  return (alpha: number): void => {
    const pixels = Math.round(canvas.clientWidth * devicePixelRatio);
    const scale = pixels / field.width;
    if (canvas.width !== pixels) {
      canvas.width = pixels;
      canvas.height = Math.round(field.height * scale);
    }
    context.reset();
    context.scale(scale, scale);

    drawBricks();
    drawEffects();
    context.shadowColor = ACCENT;
    context.shadowBlur = 16 * scale;
    drawMovers(alpha);
  };
}
