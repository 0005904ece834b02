// The moves that figures make, and the things that fly. Nothing here knows the rules.
import { create, find, setNumbers, sprite } from './dom.js';
import type { Cell } from './world.js';

const calm = matchMedia('(prefers-reduced-motion: reduce)');

interface Motion extends KeyframeAnimationOptions {
  id: string;
  duration: number;
  /** An undo aborts it. */
  signal: AbortSignal;
}

/** With reduced motion it takes as long, so that events still come one by one, but only fades. */
export async function play(element: Element, frames: PropertyIndexedKeyframes, motion: Motion) {
  const allowed = calm.matches ? { opacity: frames.opacity ?? [] } : frames;
  const animation = element.animate(allowed, { easing: 'ease-in-out', ...motion });
  motion.signal.addEventListener('abort', () => animation.cancel());
  await animation.finished; // a replay expects this to reject once it has aborted the signal
}

/** Plays on something that is on the board for just that long. */
async function flash(
  element: HTMLElement,
  at: Cell,
  frames: PropertyIndexedKeyframes,
  motion: Motion,
) {
  setNumbers(element, { ...at });
  find('#effects').append(element);
  await play(element, frames, motion).finally(() => element.remove());
}

/** A length in cells, since figures and effects are each one cell square. */
export const cells = (x: number, y: number) => `${x * 100}% ${y * 100}%`;

export function shoot(name: string, from: Cell, to: Cell, signal: AbortSignal) {
  const [x, y] = [to.x - from.x, to.y - from.y];
  const missile = create('div', `missile ${name}`, sprite(name === 'arrow' ? name : 'orb'));
  missile.style.rotate = `${Math.atan2(y, x)}rad`;
  const duration = 120 + 60 * Math.hypot(x, y);
  const frames = { translate: [cells(0, 0), cells(x, y)] };
  return flash(missile, from, frames, { id: 'shot', duration, easing: 'ease-in', signal });
}

export function burst(at: Cell, signal: AbortSignal) {
  const frames = { scale: [0.3, 1.2, 1.4], opacity: [1, 1, 0] };
  const motion = { id: 'burst', duration: 300, easing: 'ease-out', signal };
  return flash(create('div', 'missile', sprite('burst')), at, frames, motion);
}

export function float(text: string, kind: string, at: Cell, signal: AbortSignal) {
  const frames = {
    translate: [cells(0, -0.2), cells(0, -0.65), cells(0, -0.7), cells(0, -0.9)],
    scale: [0.5, 1.15, 1, 1],
    opacity: [1, 1, 1, 0],
  };
  const motion = { id: kind, duration: 650, easing: 'ease-out', signal };
  return flash(create('div', `float ${kind}`, text), at, frames, motion);
}
