import { checkFunction, checkOptions, refuse } from '../runtime/arguments.js';
import type { Core } from '../runtime/core.js';
import { TickwireError } from '../runtime/error.js';
import { internal } from '../runtime/internal.js';

/** A world, a rollback match, or anything else that lets time pass. */
export interface Clock {
  /** Gets the seconds since the last frame. */
  advance(seconds: number): {
    /** How far time has come toward the next tick, from 0 up to 1. */
    alpha: number;
  };
}

const hasEnded = (error: unknown) =>
  error instanceof TickwireError && (error.code === 'TRAPPED' || error.code === 'DISPOSED');

/**
 * Each frame, runs the ticks that are due, then renders `alpha` of the way to the next. Returns a
 * function that stops it. Time stands still while the tab is hidden. The loop outlives an error in
 * a frame, but not the end of its world.
 */
export function startLoop(
  world: Clock,
  options: {
    /** Draws a frame. `alpha` is from 0 up to 1. */
    render?: (alpha: number) => void;
  } = {},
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
      if (hasEnded(error)) pause();
      throw error;
    }
  }

  function pause() {
    cancelAnimationFrame(request);
    document.removeEventListener('visibilitychange', forgetTime);
  }

  function start() {
    cancelAnimationFrame(request);
    forgetTime();
    request = requestAnimationFrame(frame);
    document.addEventListener('visibilitychange', forgetTime);
  }

  // A reload brings a world back from a trap.
  const onReload = (world as { [internal]?: Partial<Core> })[internal]?.onReload;
  let request = 0;
  onReload?.add(start);
  start();
  return () => {
    onReload?.delete(start);
    pause();
  };
}
