// Keys and the pointer. Like the buttons, they only emit requests: the C decides what follows.
import { GameInputEvents, PaddleInputEvents } from './build/breakout.js';
import { bindKeys, type KeyBinding } from './wiring.js';
import type { Breakout } from './world.js';

const steer = (side: 'left' | 'right'): KeyBinding => ({
  down: [PaddleInputEvents.STEER, { side, held: true }],
  up: [PaddleInputEvents.STEER, { side, held: false }],
});

export function bindControls(world: Breakout, canvas: HTMLCanvasElement): void {
  bindKeys(world, {
    ArrowLeft: steer('left'),
    ArrowRight: steer('right'),
    KeyA: steer('left'),
    KeyD: steer('right'),
    Space: { down: [GameInputEvents.LAUNCH] },
    KeyP: { down: [GameInputEvents.PAUSE] },
    KeyR: { down: [GameInputEvents.RESTART] },
  });

  const aim = ({ clientX }: PointerEvent) => {
    const { left, width } = canvas.getBoundingClientRect();
    const x = ((clientX - left) / width) * world.resource('Field').width;
    world.emit(PaddleInputEvents.AIM, { x });
  };
  // On the whole window, so that the paddle is not dropped when the pointer leaves the field.
  addEventListener('pointermove', aim);
  canvas.addEventListener('pointerdown', aim);
  canvas.addEventListener('click', () => world.emit(GameInputEvents.LAUNCH));
}
