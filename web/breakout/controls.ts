// Keys and the pointer. Like the buttons, they only emit requests: the C decides what follows.
import { bindKeys, type KeyBinding } from 'tickwire/dom';
import { GameInputEvents, PaddleInputEvents } from './breakout.c';
import type { Breakout, BreakoutSchema } from './world.js';

const steer = (side: 'left' | 'right'): KeyBinding<BreakoutSchema> => ({
  down: [PaddleInputEvents.STEER, { side, held: true }],
  up: [PaddleInputEvents.STEER, { side, held: false }],
});

/** Does nothing unless the ball is in play. */
export function pause(world: Breakout): void {
  if (world.resource('Game').phase === 'playing') world.emit(GameInputEvents.PAUSE);
}

function bindPointer(world: Breakout, root: HTMLElement, signal: AbortSignal): void {
  const canvas = root.querySelector('canvas')!;
  let wasInLine = false;

  // The paddle follows a pointer that is in line with the field, and one that has just left it
  // as far as the wall. It does not follow one that has gone to the buttons.
  function aim({ clientX, target }: PointerEvent) {
    const { left, width } = canvas.getBoundingClientRect();
    const share = (clientX - left) / width;
    const over = target as Element;
    const isInLine = (share >= 0 && share <= 1) || over.matches('.touchpad');
    const isSteering =
      world.resource('Game').phase !== 'paused' && !over.closest('.buttons, .replay');
    if (isSteering && (isInLine || wasInLine)) {
      world.emit(PaddleInputEvents.AIM, { x: share * world.resource('Field').width });
    }
    wasInLine = isSteering && isInLine;
  }

  addEventListener('pointermove', aim, { signal });
  for (const surface of root.querySelectorAll<HTMLElement>('canvas, .touchpad')) {
    surface.addEventListener('pointerdown', aim, { signal });
    surface.addEventListener('click', () => world.emit(GameInputEvents.LAUNCH), { signal });
  }
}

/** Until `signal` aborts, which also lets go of any key that is held. */
export function bindControls(world: Breakout, root: HTMLElement, signal: AbortSignal): void {
  const [left, right] = [steer('left'), steer('right')];
  const unbindKeys = bindKeys(world, {
    ArrowLeft: left,
    ArrowRight: right,
    KeyA: left,
    KeyD: right,
    Space: { down: [GameInputEvents.LAUNCH] },
    KeyP: { down: [GameInputEvents.PAUSE] },
    KeyR: { down: [GameInputEvents.RESTART] },
  });
  signal.addEventListener('abort', unbindKeys);
  bindPointer(world, root, signal);
  addEventListener('blur', () => pause(world), { signal });
}
