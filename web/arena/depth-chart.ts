import { clear, find, setText } from './dom.js';
import type { Game } from './game.js';

const FRAMES = 150;
const LEAST_HEIGHT = 12; // in ticks

/** Returns a function that adds this frame's rollback to a chart of the last few seconds. */
export function createDepthChart(game: Game, figure: HTMLElement): () => void {
  const context = find<HTMLCanvasElement>('canvas', figure).getContext('2d')!;
  const { color } = getComputedStyle(figure);
  const depths = Array<number>(FRAMES).fill(0);

  return () => {
    depths.shift();
    depths.push(game.rollbackDepth);
    const height = Math.max(LEAST_HEIGHT, ...depths);
    clear(context, FRAMES, height);
    context.fillStyle = color;
    depths.forEach((depth, frame) => context.fillRect(frame, height - depth, 1, depth));
    setText(find('.depth', figure), `${Math.max(...depths)}`);
    setText(find('.trip', figure), `${Math.round(game.roundTrip * 100) * 10}`);
  };
}
