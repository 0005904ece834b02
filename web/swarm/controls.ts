// Turns the pointer, the keys and the window's size into requests.
import { bindKeys } from 'tickwire/dom';
import { LureInputEvents, SwarmInputEvents, ViewInputEvents } from './swarm.c';
import { world } from './world.js';

const steer = (direction: 'left' | 'right' | 'up' | 'down') =>
  ({
    down: [LureInputEvents.STEER, { direction, held: true }],
    up: [LureInputEvents.STEER, { direction, held: false }],
  }) as const;

export function bindControls(canvas: HTMLCanvasElement): void {
  bindKeys(world, {
    ArrowLeft: steer('left'),
    ArrowRight: steer('right'),
    ArrowUp: steer('up'),
    ArrowDown: steer('down'),
    Space: { down: [SwarmInputEvents.SCATTER] },
    Digit1: { down: [SwarmInputEvents.SHAPE, { shape: 'galaxy' }] },
    Digit2: { down: [SwarmInputEvents.SHAPE, { shape: 'currents' }] },
    Digit3: { down: [SwarmInputEvents.SHAPE, { shape: 'knot' }] },
  });

  /** From pixels to the world's units. */
  const scale = (pixels: number) =>
    pixels / Math.max(1, Math.min(canvas.clientWidth, canvas.clientHeight));

  canvas.onpointermove = canvas.onpointerdown = ({ offsetX, offsetY }) => {
    world.emit(LureInputEvents.MOVE, {
      x: scale(2 * offsetX - canvas.clientWidth),
      y: scale(2 * offsetY - canvas.clientHeight),
    });
  };
  canvas.onclick = () => world.emit(SwarmInputEvents.SCATTER);

  new ResizeObserver(() => {
    world.emit(ViewInputEvents.RESIZE, {
      right: scale(canvas.clientWidth),
      bottom: scale(canvas.clientHeight),
    });
  }).observe(canvas);
}
