import { checkFunction, checkOptions, refuse } from '../runtime/arguments.js';
import { TickwireError } from '../runtime/error.js';

/** A world, or anything else that lets time pass. */
export interface Clock {
  advance(seconds: number): { alpha: number };
}

const hasEnded = (error: unknown) =>
  error instanceof TickwireError && (error.code === 'TRAPPED' || error.code === 'DISPOSED');

/**
 * Each frame, runs the ticks that are due, then renders `alpha` of the way to the next. Returns a
 * function that stops it.
 */
export function startLoop(
  world: Clock,
  options: { render?: (alpha: number) => void } = {},
): () => void {
  if (typeof world?.advance !== 'function') refuse('The world', 'something with `advance`', world);
  const { render = () => {} } = checkOptions('startLoop', options, ['render']);
  checkFunction('The option `render`', render);
  let last: number | undefined;
  const forgetTime = () => (last = undefined);

  function frame(now: number) {
    // First, so that the loop outlives an error in one frame.
    request = requestAnimationFrame(frame);
    const seconds = (now - (last ?? now)) / 1000;
    last = now;
    try {
      render(world.advance(seconds).alpha);
    } catch (error) {
      if (hasEnded(error)) stop();
      throw error;
    }
  }

  function stop() {
    cancelAnimationFrame(request);
    document.removeEventListener('visibilitychange', forgetTime);
  }

  let request = requestAnimationFrame(frame);
  document.addEventListener('visibilitychange', forgetTime);
  return stop;
}
