// Keys and the pointer. Like the buttons, they only emit requests: the C decides what follows.
import { bindKeys, type KeyBinding } from 'tickwire/dom';
import { GameInputEvents, PaddleInputEvents } from './build/breakout.js';
import type { Breakout, BreakoutSchema } from './world.js';

const steer = (side: 'left' | 'right'): KeyBinding<BreakoutSchema> => ({
  down: [PaddleInputEvents.STEER, { side, held: true }],
  up: [PaddleInputEvents.STEER, { side, held: false }],
});

export function bindControls(world: Breakout, canvas: HTMLCanvasElement): void {
  const [left, right] = [steer('left'), steer('right')];
  bindKeys(world, {
    ArrowLeft: left,
    ArrowRight: right,
    KeyA: left,
    KeyD: right,
    Space: { down: [GameInputEvents.LAUNCH] },
    KeyP: { down: [GameInputEvents.PAUSE] },
    KeyR: { down: [GameInputEvents.RESTART] },
  });

  const aim = ({ clientX }: PointerEvent) => {
    const box = canvas.getBoundingClientRect();
    const x = ((clientX - box.left) / box.width) * world.resource('Field').width;
    world.emit(PaddleInputEvents.AIM, { x });
  };
  // On the whole window, so that the paddle is not dropped when the pointer leaves the field.
  addEventListener('pointermove', aim);
  canvas.addEventListener('pointerdown', aim);
  canvas.addEventListener('click', () => world.emit(GameInputEvents.LAUNCH));
}
